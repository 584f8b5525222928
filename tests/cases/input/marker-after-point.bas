1 REM the question mark follows a lone point
10 INPUT x
