1 REM CAPS LOCK at scroll? upsets the ROM
10 FOR i=1 TO 90: PRINT i: NEXT i
