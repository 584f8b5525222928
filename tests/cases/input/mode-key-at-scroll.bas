1 REM a mode key at scroll? shows the edit line, with the cursor after RUN
10 FOR i=1 TO 90: PRINT i: NEXT i
