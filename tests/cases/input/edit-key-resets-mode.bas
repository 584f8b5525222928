1 REM EDIT clears the answer, and leaves graphics mode
10 POKE 23617,2: INPUT a$
