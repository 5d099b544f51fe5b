# machine: ts2068
10 REM The mean travel in thousandths of n damped, stiffening springs
20 INPUT "Springs? ";n
30 LET total=0: LET dt=.001
40 FOR s=1 TO n
50 LET x=1+s/n: LET v=0: LET travel=0
60 FOR t=1 TO 5000
70 LET v=v-(4*x+.3*x*x*x+.2*v)*dt
80 LET x=x+v*dt
90 LET travel=travel+ABS v*dt
100 NEXT t
110 LET total=total+travel
120 NEXT s
130 PRINT INT (1000*total/n)
