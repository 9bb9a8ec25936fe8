main = return ()

double :: Num -> Num
double x = x
