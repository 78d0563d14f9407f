-- A dump of version 1 of work.sqlite, after it took in tests/browser/store-1.json.
PRAGMA foreign_keys = OFF;
PRAGMA application_id = 1366647140;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE bodies (
    id TEXT PRIMARY KEY REFERENCES labels ON DELETE CASCADE,
    body TEXT NOT NULL
) STRICT;
INSERT INTO "bodies" VALUES('a','{"document":{"format":"pgn4","text":"[Variant \"Teams\"]\n[StartFen4 \"4PC\"]\n\n1. h2-h3 { bold } (1.. g2-g3 )\n"},"notes":["A note"],"review":true}');
INSERT INTO "bodies" VALUES('b','{"document":{"format":"pgn4","text":"[Variant \"FFA\"]\n[TimeControl \"3+2\"]\n[StartFen4 \"4PC\"]\n\n1. h2-h3 { clock=180000 }\n"},"terms":{"seats":[2,null,0,4],"increment":2000}}');
INSERT INTO "bodies" VALUES('c','{"text":"shape = [3, 3]\n[pieces]\nK = \"king\"\n[setup.white]\nK = [\"a1\"]\n[setup.black]\nK = [\"c3\"]\n"}');
INSERT INTO "bodies" VALUES('d','{"bytes":"NFBDCjRQQ28K"}');
CREATE TABLE games (
    id TEXT PRIMARY KEY REFERENCES labels ON DELETE CASCADE,
    mode TEXT NOT NULL,
    date TEXT
) STRICT, WITHOUT ROWID;
INSERT INTO "games" VALUES('a','teams',NULL);
INSERT INTO "games" VALUES('b','ffa',NULL);
CREATE TABLE given (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    bytes BLOB NOT NULL
) STRICT;
CREATE TABLE labels (
    id TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    title TEXT NOT NULL,
    facts TEXT NOT NULL,
    changed INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    checksum INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
INSERT INTO "labels" VALUES('a','analysis','Teams','1 turn.',1,3,3169985828);
INSERT INTO "labels" VALUES('b','match','Free-for-all','1 turn.',2,2,504714175);
INSERT INTO "labels" VALUES('c','boards','My game','',3,1,1118144983);
INSERT INTO "labels" VALUES('d','games','two.fen4','1 kB',4,1,1754499314);
CREATE TABLE reviews (
    id TEXT PRIMARY KEY,
    review TEXT NOT NULL
) STRICT;
INSERT INTO "reviews" VALUES('a','{"line":["","h2-h3"],"judgements":[{"node":1,"chances":[0.25,0.75,0.25,0.75],"places":null,"mark":"blunder","verdict":"blunder","change":"winning chances 50% to 25%","better":[{"player":0,"text":"g2-g3","action":{"id":"g2g3","from":20,"to":34,"promotion":null}}]}],"summaries":[{"accuracy":12,"turningPoints":[1]},{"accuracy":null,"turningPoints":[]},{"accuracy":null,"turningPoints":[]},{"accuracy":null,"turningPoints":[]}]}');
CREATE TABLE seats (
    id TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    seat TEXT NOT NULL,
    player TEXT COLLATE NOCASE,
    date TEXT,
    points INTEGER NOT NULL,
    won INTEGER,
    PRIMARY KEY (id, seat)
) STRICT, WITHOUT ROWID;
INSERT INTO "seats" VALUES('a','Blue',NULL,NULL,0,NULL);
INSERT INTO "seats" VALUES('a','Green',NULL,NULL,0,NULL);
INSERT INTO "seats" VALUES('a','Red',NULL,NULL,0,NULL);
INSERT INTO "seats" VALUES('a','Yellow',NULL,NULL,0,NULL);
INSERT INTO "seats" VALUES('b','Blue',NULL,NULL,0,NULL);
INSERT INTO "seats" VALUES('b','Green',NULL,NULL,0,NULL);
INSERT INTO "seats" VALUES('b','Red',NULL,NULL,0,NULL);
INSERT INTO "seats" VALUES('b','Yellow',NULL,NULL,0,NULL);
CREATE TABLE taken (
    id TEXT NOT NULL,
    revision INTEGER NOT NULL,
    PRIMARY KEY (id, revision)
) STRICT, WITHOUT ROWID;
INSERT INTO "taken" VALUES('a',3);
INSERT INTO "taken" VALUES('b',2);
INSERT INTO "taken" VALUES('c',1);
INSERT INTO "taken" VALUES('d',1);
CREATE INDEX labels_by_change ON labels (changed);
CREATE INDEX labels_by_kind ON labels (kind, changed);
CREATE INDEX labels_by_checksum ON labels (checksum);
CREATE INDEX games_by_date ON games (date);
CREATE INDEX seats_by_player ON seats (player, date);
DELETE FROM "sqlite_sequence";
COMMIT;
