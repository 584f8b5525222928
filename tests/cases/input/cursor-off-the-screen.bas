1 REM a cursor that does not fit leaves its own P_FLAG behind
10 INVERSE 1
20 INPUT AT 22,31; LINE a$
30 PRINT "x": LET p=PEEK 23697
