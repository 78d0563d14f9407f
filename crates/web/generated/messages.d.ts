// Written from src/messages by `INSTA_UPDATE=always cargo test`.
export type Request = { "ask": "hello" } | { "ask": "open", name: string, } | { "ask": "start", origin: Origin, choices: Choices | null, } | { "ask": "act", work: Work, action: Action, moment: Moment, } | { "ask": "look", document: Document, at: number, } | { "ask": "picture", document: Document, at: number, seat: number, } | { "ask": "draft", origin: Origin, } | { "ask": "retype", draft: Draft, text: string, } | { "ask": "isAmbiguous", origin: Origin, } | { "ask": "arrange", draft: Draft, } | { "ask": "analyse", document: Document, at: number, } | { "ask": "think", document: Document, level: number, seed: number, clock: Clock | null, } | { "ask": "review", document: Document, done: unknown[], };
export type Document = { format: Format, text: string, };
export type Format = "pgn4" | "saved";
export type Origin = { fen: string, mode: string | null, rules: string | null, };
export type Edit = { "kind": "play", moves: Array<string>, clock: number | null, } | { "kind": "resign", seed: number, clock: number | null, } | { "kind": "flag", seed: number, } | { "kind": "comment", text: string, } | { "kind": "promote" } | { "kind": "makeMain" } | { "kind": "delete" };
export type Clock = { left: number, increment: number, };
export type Draft = { mode: string, rules: string | null, pieces: Array<[number, number]>, turn: number,
/**
 * The plies since the last pawn move or capture.
 */
clock: number, players: [DraftPlayer, DraftPlayer, DraftPlayer, DraftPlayer], };
export type DraftPlayer = {
/**
 * On the king's side, and on the queen's.
 */
castling: [boolean, boolean],
/**
 * The cell that the player's pawn has just skipped.
 */
enPassant: number | null, points: number, resigned: boolean,
/**
 * Of a player who has resigned, that it was their time that ran out.
 */
flagged: boolean, };
export type Work = {
/**
 * The game. Beside a game file, it is the moves that were tried out.
 */
document?: Document | null,
/**
 * A game file that is being written.
 */
text?: string | null,
/**
 * What the reader said of the file that the game came from.
 */
notes?: Array<string>,
/**
 * Whether the game was opened to be reviewed.
 */
review?: boolean,
/**
 * Only a played game has terms.
 */
terms?: Terms | null,
/**
 * The players whose resignation waits for their turn.
 */
resigning?: Array<number>,
/**
 * Present while a person's clock runs.
 */
time?: TurnTime | null,
/**
 * The changes that lead to earlier versions. The last is applied first.
 */
undo?: Array<Change>, redo?: Array<Change>, };
export type Terms = {
/**
 * For each player, the engine's level, or none for a person.
 */
seats: Array<number | null>,
/**
 * An untimed game has none.
 */
increment: number | null, };
export type TurnTime = { spent: number,
/**
 * When `spent` was counted. None if the game was left then.
 */
counted: number | null, };
export type Change = { ofGameFile?: boolean, start: number, length: number, text: string,
/**
 * The node to show after the change, and after it is reversed.
 */
nodes: [number, number],
/**
 * It undoes typing, so further typing may join it.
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
export type Choices = { seats: Array<number | null>, minutes: number,
/**
 * Added after each move.
 */
seconds: number, };
export type Action = { "kind": "open" } | { "kind": "undo" } | { "kind": "redo" } | { "kind": "edit", at: number, edit: Edit, } | { "kind": "write", text: string, } | { "kind": "move", at: number, id: string, } | { "kind": "decide", at: number, decision: Decision, } | { "kind": "resign", player: number, } | { "kind": "claim", at: number, } | { "kind": "takeBack" } | { "kind": "tick" } | { "kind": "leave" };
export type Moment = { now: number, seed: number,
/**
 * The person has said yes to this action's question.
 */
isSure: boolean, };
export type Outcome = { work: Work,
/**
 * How to store `work`. None if it is unchanged.
 */
saving: Saving | null,
/**
 * Sent when work is opened, and when there is another game to show.
 */
study: Study | null,
/**
 * The action was not taken, and waits for a yes.
 */
question: Question | null,
/**
 * What is wrong with a game file.
 */
fault: Fault | null,
/**
 * How many of the moves that were tried out a game file now forbids.
 */
forbidden: number, play: Play | null, };
export type Saving = "revision" | "time";
export type Question = { text: string,
/**
 * The label of the button that agrees.
 */
yes: string, };
export type Play = {
/**
 * Who is to move, or the result.
 */
standing: string, hasPeople: boolean, awaitsPerson: boolean,
/**
 * Whom Resign would resign for, and its question, so that the page can ask at once.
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
export type Search = { level: number, clock: Clock | null,
/**
 * The least time before its move is made, so that a person can follow the game.
 */
pace: number, };
export type Reply = { "kind": "fault", "value": Fault } | { "kind": "hello", "value": Hello } | { "kind": "opened", "value": Opened } | { "kind": "outcome", "value": Outcome } | { "kind": "details", "value": Details } | { "kind": "picture", "value": string } | { "kind": "draft", "value": Draft } | { "kind": "arranged", "value": Arranged } | { "kind": "ambiguous", "value": boolean } | { "kind": "analysis", "value": Analysis } | { "kind": "decision", "value": Decision } | { "kind": "judgement", "value": Judgement } | { "kind": "summaries", "value": Array<Summary> };
export type Fault = { message: string,
/**
 * In the user's text, from 1.
 */
line: number | null, };
export type Hello = {
/**
 * The pieces, in SVG.
 */
shapes: string, cross: Board,
/**
 * Each start's name and FEN4.
 */
starts: Array<[string, string]>,
/**
 * Each built-in game's name and file.
 */
games: Array<[string, string]>, levels: Array<string>, maxFileBytes: number, };
export type Opened = { "kind": "games", name: string, entries: Array<Entry>, } | { "kind": "rules", name: string, text: string, warning: string | null, };
export type Entry = { title: string,
/**
 * The mode, length, result and date.
 */
facts: string,
/**
 * A broken game is here up to its fault, if its start could be told.
 */
document: Document | null, fault: Fault | null, warnings: Array<string>,
/**
 * A bare FEN4 that fits both modes is read as Teams, and here as free-for-all.
 */
inFfa: Entry | null, };
export type Study = { document: Document, title: string,
/**
 * The main line's length, and how it ends.
 */
facts: string, board: Board, players: Array<Player>,
/**
 * Each comes after its parent. The start and the main line are first.
 */
nodes: Array<Node>,
/**
 * Where the last edit has led.
 */
at: number, };
export type Board = { lengths: Array<number>, wraps: Array<boolean>,
/**
 * The four-player board, whose corners are cut off.
 */
cross: boolean,
/**
 * Files are named by letters, and ranks count from 1.
 */
lettered: boolean,
/**
 * The name of each cell, with the first axis running fastest. A hole has none.
 */
cells: Array<string | null>, sides: Array<string>, pieces: Array<Piece>, };
export type Piece = { name: string,
/**
 * For a grey piece, the player who had it.
 */
side: number | null, grey: boolean, letter: string,
/**
 * Which of the shapes it has. One without is drawn as its letter.
 */
shape: string | null, };
export type Player = { name: string | null, rating: string | null, };
export type Node = { parent: number | null, player: number | null, round: number, text: string,
/**
 * False for a walking king's move, and for a slot that only notes a mate or a stalemate.
 */
chosen: boolean, step: [number, number] | null,
/**
 * Each cell that differs from the parent's, and its piece.
 */
changes: Array<[number, number | null]>, checks: Array<number>,
/**
 * Nobody is to move once the game cannot go on.
 */
turn: number | null,
/**
 * The player to move is a walking king.
 */
walks: boolean, canClaim: boolean, seats: Array<Seat>, result: string | null, preface: string, comment: string, };
export type Seat = { points: number | null,
/**
 * In milliseconds.
 */
clock: number | null,
/**
 * Why the player has left, or how they have finished.
 */
status: string | null, playing: boolean, };
export type Details = { moves: Array<Move>, fen: string,
/**
 * The line of a file. After a FEN4 it has the mode and rules, which other programs refuse.
 */
fenFile: string,
/**
 * For a four-player position.
 */
origin: Origin | null, };
export type Move = {
/**
 * What an edit calls it.
 */
id: string, from: number, to: number, promotion: number | null, };
export type Arranged = { origin: Origin | null, fault: Fault | null,
/**
 * For each player and side, whether king and rook stand where they could castle.
 */
canCastle: [[boolean, boolean], [boolean, boolean], [boolean, boolean], [boolean, boolean]], };
export type Analysis = { depth: number, nodes: number, nodesPerSecond: number | null, lines: Array<Line>,
/**
 * Each player's chance to win, in four-player games.
 */
chances: [number, number, number, number] | null, };
export type Line = { score: string,
/**
 * What the score means.
 */
meaning: string, plies: Array<Ply>, };
export type Ply = { player: number, text: string, action: Move, };
export type Decision = { edit: Edit,
/**
 * The milliseconds that it took.
 */
time: number, };
export type Judgement = { node: number, chances: [number, number, number, number],
/**
 * Those expected, in free-for-all.
 */
places: [number, number, number, number] | null, mark: string | null,
/**
 * Empty for a turn that calls for no remark.
 */
verdict: string, change: string, better: Array<Ply>,
/**
 * What the reviewer needs to go on after this turn. The page only keeps it.
 */
findings: unknown, };
export type Summary = { accuracy: number | null, turningPoints: Array<number>, };
