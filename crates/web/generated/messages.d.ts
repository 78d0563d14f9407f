// Written from src/messages by `INSTA_UPDATE=always cargo test`.
export type Request = { "ask": "hello" } | { "ask": "open", name: string, } | { "ask": "openGiven" } | { "ask": "start", origin: Origin, tags: Array<[string, string]>, } | { "ask": "startOther", rules: string, } | { "ask": "show", document: Document, } | { "ask": "edit", document: Document, at: number, edit: Edit, } | { "ask": "look", document: Document, at: number, } | { "ask": "picture", document: Document, at: number, seat: number, } | { "ask": "draft", origin: Origin, } | { "ask": "arrange", draft: Draft, } | { "ask": "analyse", document: Document, at: number, } | { "ask": "think", document: Document, level: number, seed: number, clock: Clock | null, } | { "ask": "review", document: Document, };
export type Document = { format: Format, text: string, };
export type Format = "pgn4" | "saved";
export type Origin = { fen: string, mode: string | null, rules: string | null, };
export type Edit = { "kind": "play", moves: Array<string>, clock: number | null, } | { "kind": "resign", seed: number, } | { "kind": "flag", seed: number, } | { "kind": "comment", text: string, } | { "kind": "promote" } | { "kind": "makeMain" } | { "kind": "delete" };
export type Clock = { left: number, increment: number, };
export type Draft = { mode: string, rules: string | null, pieces: Array<[number, number]>, turn: number, players: [DraftPlayer, DraftPlayer, DraftPlayer, DraftPlayer], };
export type DraftPlayer = {
/**
 * On the king's side, and on the queen's.
 */
castling: [boolean, boolean], points: number, resigned: boolean, };
export type Reply = { "kind": "fault", "value": Fault } | { "kind": "hello", "value": Hello } | { "kind": "opened", "value": Opened } | { "kind": "study", "value": Study } | { "kind": "details", "value": Details } | { "kind": "picture", "value": string } | { "kind": "draft", "value": Draft } | { "kind": "origin", "value": Origin } | { "kind": "analysis", "value": Analysis } | { "kind": "decision", "value": Decision } | { "kind": "judgement", "value": Judgement } | { "kind": "summaries", "value": Array<Summary> };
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
export type Opened = { "kind": "games", name: string, entries: Array<Entry>, } | { "kind": "rules", name: string, text: string, };
export type Entry = { title: string,
/**
 * The mode, length, result and date.
 */
facts: string,
/**
 * A broken game is here up to its fault, if its start could be told.
 */
document: Document | null, fault: Fault | null, warnings: Array<string>, };
export type Study = { document: Document, title: string, board: Board, players: Array<Player>,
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
 * Nobody is to move once the game is over.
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
 * For a four-player position.
 */
origin: Origin | null, };
export type Move = {
/**
 * What an edit calls it.
 */
id: string, from: number, to: number, promotion: number | null, };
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
verdict: string, change: string, better: Array<Ply>, };
export type Summary = { accuracy: number | null, turningPoints: Array<number>, };
