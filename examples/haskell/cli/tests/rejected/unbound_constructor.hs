data Light = On | Off

toggle On = Off
toggle Of = On

main = return ()
