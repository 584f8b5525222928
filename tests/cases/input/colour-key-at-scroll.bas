1 REM a colour key is two codes, so it answers scroll? twice
10 FOR i=1 TO 90: PRINT i: NEXT i
