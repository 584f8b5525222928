1 REM DELETE takes a colour's control code, and leaves its value
10 INPUT x
