1 REM the question mark follows an exponent with no digits
10 INPUT x
