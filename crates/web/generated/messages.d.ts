// Written from src/messages by `INSTA_UPDATE=always cargo test`.
export type Request = { "ask": "hello" } | { "ask": "open", name: string, } | { "ask": "start", position: PositionText, choices: Choices | null, } | { "ask": "act", work: Work, action: Action, context: ActionContext, } | { "ask": "look", document: Document, at: number, } | { "ask": "picture", document: Document, at: number, seat: number, } | { "ask": "draft", position: PositionText, } | { "ask": "retype", draft: Draft, text: string, } | { "ask": "isAmbiguous", position: PositionText, } | { "ask": "validate", draft: Draft, } | { "ask": "analyse", document: Document, at: number, } | { "ask": "think", document: Document, opponent: Opponent, seed: number, clock: Clock | null, } | { "ask": "review", document: Document, done: unknown[], };
export type Document = { format: Format, text: string, };
export type Format = "pgn4" | "saved";
export type PositionText = { fen: string, mode: string | null, rules: string | null, };
export type Edit = { "kind": "play", moves: Array<string>, clock: number | null, } | { "kind": "resign", seed: number, clock: number | null, } | { "kind": "flag", seed: number, } | { "kind": "comment", text: string, } | { "kind": "promote" } | { "kind": "makeMain" } | { "kind": "delete" };
export type Clock = { left: number, increment: number, };
export type Draft = { mode: string, rules: string | null, pieces: Array<[number, number]>, turn: number,
/**
 * The plies since the last pawn move or capture.
 */
clock: number, players: [DraftPlayer, DraftPlayer, DraftPlayer, DraftPlayer], };
export type DraftPlayer = {
/**
 * The right to castle on the king's side, and on the queen's side.
 */
castling: [boolean, boolean],
/**
 * The cell that the player's pawn has just skipped.
 */
enPassant: number | null, points: number, resigned: boolean,
/**
 * The player left because their time ran out. It counts only together with `resigned`.
 */
flagged: boolean, };
export type Work = {
/**
 * The game. For a game file, it holds the moves that were tried out on the board beside
 * it.
 */
document?: Document | null,
/**
 * The text of a game file that is being written.
 */
text?: string | null,
/**
 * The errors and warnings from reading the file that the game came from.
 */
notes?: Array<string>,
/**
 * Whether the game was opened to be reviewed.
 */
review?: boolean,
/**
 * The seats and time control of a played game. Other work has none.
 */
terms?: Terms | null,
/**
 * The players whose resignation waits for their turn.
 */
resigning?: Array<number>,
/**
 * The time that the current turn has taken, while a person's clock runs.
 */
time?: TurnTime | null,
/**
 * The changes that lead to earlier versions. The last is applied first.
 */
undo?: Array<Change>, redo?: Array<Change>, };
export type Opponent = number | string;
export type Terms = {
/**
 * Who has each seat. `None` is a person.
 */
seats: Array<Opponent | null>,
/**
 * The milliseconds added after each move, or `None` in a game without clocks.
 */
increment: number | null, };
export type TurnTime = { spent: number,
/**
 * When `spent` was last brought up to date. `None` while the game is not open.
 */
counted: number | null, };
export type Change = { ofGameFile?: boolean, start: number, length: number, text: string,
/**
 * The node to show after the change, and after it is reversed.
 */
nodes: [number, number],
/**
 * Whether the change undoes typing, so that further typing can be merged into it.
 */
typed?: boolean,
/**
 * For a take-back, the time that the abandoned turn had taken.
 */
spent?: number | null,
/**
 * For a take-back, the resignations that it cancelled.
 */
resigning?: Array<number>, };
export type Choices = { seats: Array<Opponent | null>, minutes: number,
/**
 * The seconds added after each move.
 */
seconds: number, };
export type Action = { "kind": "open" } | { "kind": "undo" } | { "kind": "redo" } | { "kind": "edit", at: number, edit: Edit, } | { "kind": "write", text: string, } | { "kind": "move", at: number, id: string, } | { "kind": "decide", at: number, decision: Decision, } | { "kind": "resign", player: number, } | { "kind": "claim", at: number, } | { "kind": "takeBack" } | { "kind": "tick" } | { "kind": "leave" };
export type ActionContext = { now: number, seed: number,
/**
 * Whether the user has confirmed the action, after its [`Question`].
 */
isConfirmed: boolean, };
export type WorkState = { work: Work,
/**
 * How to store `work`, or `None` if it is unchanged.
 */
saving: Saving | null,
/**
 * The game to show. It is sent only when the work is opened or its game has changed.
 */
study: Study | null,
/**
 * A question for the user. The action was not applied, and must be sent again once
 * confirmed.
 */
question: Question | null,
/**
 * The error in the game file, if it has one.
 */
fault: Fault | null,
/**
 * How many of the tried-out moves the game file now forbids.
 */
forbidden: number, play: Play | null, };
export type Saving = "revision" | "time";
export type Question = { text: string,
/**
 * The label of the button that confirms.
 */
yes: string, };
export type Play = {
/**
 * Who is to move, or the result.
 */
standing: string, hasPeople: boolean, awaitsPerson: boolean,
/**
 * The player for whom Resign would resign, and the question to ask. With this the page can
 * ask at once.
 */
resignation: [number, Question] | null, canClaim: boolean, canTakeBack: boolean,
/**
 * When the player to move runs out of time, if their clock runs.
 */
deadline: number | null,
/**
 * When to send a tick.
 */
tick: number | null, search: Search | null, };
export type Search = { opponent: Opponent, clock: Clock | null,
/**
 * The least milliseconds before the move is made, so that a person can follow the game.
 */
pace: number, };
export type Reply = { "kind": "fault", "value": Fault } | { "kind": "hello", "value": Hello } | { "kind": "opened", "value": Opened } | { "kind": "state", "value": WorkState } | { "kind": "details", "value": Details } | { "kind": "picture", "value": string } | { "kind": "draft", "value": Draft } | { "kind": "validation", "value": Validation } | { "kind": "ambiguous", "value": boolean } | { "kind": "analysis", "value": Analysis } | { "kind": "decision", "value": Decision } | { "kind": "judgement", "value": Judgement } | { "kind": "summaries", "value": Array<Summary> };
export type Fault = { message: string,
/**
 * For a game file, the line that has the error, from 1.
 */
line: number | null, };
export type Hello = {
/**
 * The shapes of the pieces, as SVG elements.
 */
shapes: string, cross: Board,
/**
 * Each start's name and FEN4.
 */
starts: Array<[string, string]>,
/**
 * Each built-in game's name and file.
 */
games: Array<[string, string]>, levels: Array<string>,
/**
 * The names of the bots that the server offers.
 */
bots: Array<string>, maxFileBytes: number, };
export type Opened = { "kind": "games", name: string, entries: Array<Entry>, } | { "kind": "rules", name: string, text: string, warning: string | null, };
export type Entry = { title: string,
/**
 * The mode, length, result and date.
 */
facts: string,
/**
 * The game. A broken game is given up to its first error, or not at all if its start is
 * unreadable.
 */
document: Document | null, fault: Fault | null, warnings: Array<string>,
/**
 * A bare FEN4 that fits both modes is listed as Teams. This is its free-for-all reading.
 */
inFfa: Entry | null, };
export type Study = { document: Document, title: string,
/**
 * The main line's length, and how it ends.
 */
facts: string, board: Board, players: Array<Player>,
/**
 * The starting position, then the main line, then the variations. Each node comes after
 * its parent.
 */
nodes: Array<Node>,
/**
 * The last node of the main line.
 */
last: number,
/**
 * The node to show, which is where the last edit has led.
 */
at: number, };
export type Board = { lengths: Array<number>, wraps: Array<boolean>,
/**
 * Whether this is the four-player board, whose corners are cut off.
 */
cross: boolean,
/**
 * Whether files are named by letters, and ranks count from 1.
 */
lettered: boolean,
/**
 * The name of each cell, with the first axis running fastest. A hole has none.
 */
cells: Array<string | null>, sides: Array<string>, pieces: Array<Piece>, };
export type Piece = { name: string,
/**
 * The player who owns the piece, or who owned a grey piece.
 */
side: number | null, grey: boolean, letter: string,
/**
 * The letter of the piece's shape. A piece with no shape is drawn as its own letter.
 */
shape: string | null, };
export type Player = { name: string | null, rating: string | null, };
export type Node = { parent: number | null, player: number | null, round: number, text: string,
/**
 * Whether a player chose this turn. Nobody chooses a walking king's move, or the turn that
 * only records a mate or a stalemate.
 */
chosen: boolean,
/**
 * The cells that the move goes from and to.
 */
step: [number, number] | null,
/**
 * Each cell that differs from the parent node, with the piece that is on it now.
 */
changes: Array<[number, number | null]>, checks: Array<number>,
/**
 * The player to move, or `None` if the game cannot go on.
 */
turn: number | null,
/**
 * Whether the player to move has left the game, so that only their king walks.
 */
walks: boolean, canClaim: boolean, seats: Array<Seat>, result: string | null,
/**
 * The comment before the turn.
 */
preface: string, comment: string, };
export type Seat = { points: number | null,
/**
 * The time left, in milliseconds.
 */
clock: number | null,
/**
 * Why the player has left, or how they have finished.
 */
status: string | null, playing: boolean, };
export type Details = { moves: Array<Move>, fen: string,
/**
 * The position as a line of a file. A FEN4 is followed there by its mode and rules, which
 * other programs do not accept.
 */
fenFile: string,
/**
 * The position for a link. Other boards have no links.
 */
position: PositionText | null, };
export type Move = {
/**
 * The move's text in [`Edit::Play`].
 */
id: string, from: number, to: number, promotion: number | null, };
export type Validation = { position: PositionText | null, fault: Fault | null,
/**
 * For each player and side, whether king and rook stand where they could castle.
 */
canCastle: [[boolean, boolean], [boolean, boolean], [boolean, boolean], [boolean, boolean]], };
export type Analysis = { depth: number, nodesPerSecond: number, lines: Array<Line>,
/**
 * Each player's chance to win, in four-player games.
 */
chances: [number, number, number, number] | null, };
export type Line = { score: string,
/**
 * What the score measures, such as "White's lead".
 */
meaning: string, plies: Array<Ply>, };
export type Ply = { player: number, text: string, action: Move, };
export type Decision = { edit: Edit,
/**
 * The time that the search took, in milliseconds.
 */
time: number, };
export type Judgement = { node: number, chances: [number, number, number, number],
/**
 * In free-for-all, each player's expected place.
 */
places: [number, number, number, number] | null, mark: string | null,
/**
 * The verdict in a few words. It is empty for an ordinary move.
 */
verdict: string,
/**
 * Why the move is bad. Stored reviews may lack this and the next three fields.
 */
reason?: string | null,
/**
 * The line that shows the reason, unless that is the better line.
 */
line?: Array<Ply> | null,
/**
 * The best move, and those that are as good.
 */
best?: Array<Ply> | null, onlyMove?: boolean | null, change: string, better: Array<Ply>,
/**
 * What the reviewer needs to resume after this turn. The page stores it without reading
 * it.
 */
findings: unknown, };
export type Summary = { accuracy: number | null, turningPoints: Array<number>, };
