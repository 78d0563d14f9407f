"""Positions that several tests share."""

HEAD = "R-0,0,0,0-0,0,0,0-0,0,0,0-0,0,0,0-0-"
# Red's rook on k2 mates by going to k14.
MATE_IN_ONE = HEAD + "3,yK,10/3,yP,yP,9/14/13,gK/14/14/14/14/14/14/bK,13/14/10,rR,3/7,rK,6"
# Red's rook on k2 can take Blue's queen on k9.
HANGING_QUEEN = HEAD + "3,yK,10/14/14/13,gK/14/10,bQ,3/14/14/14/14/bK,13/14/10,rR,3/7,rK,6"
