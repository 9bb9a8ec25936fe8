import Control.Exception

say :: String -> IO ()
say place = getMaskingState >>= \state -> putStrLn (place ++ ": " ++ name state)
  where
    name Unmasked = "unmasked"
    name MaskedInterruptible = "masked"
    name MaskedUninterruptible = "uninterruptible"

main :: IO ()
main = do
  mask (\restore -> say "mask" >> restore (say "restore") >> uninterruptibleMask_ (mask_ (say "nested")))
  uninterruptibleMask_ (throwIO Overflow) `catch` \e -> say (show (e :: ArithException))
  bracket (say "acquire") (\_ -> say "release") (\_ -> say "use")
  say "after"
