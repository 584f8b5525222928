1 REM the same, part of the way through one PRINT
10 DIM a$(3000): LET a$(1400)="x": LET a$(2100)="y": PRINT a$;"end"
