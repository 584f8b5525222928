1 REM a point needs a digit, whatever spaces follow it
10 INPUT x
