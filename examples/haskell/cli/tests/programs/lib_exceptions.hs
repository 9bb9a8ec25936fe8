import Control.Exception
import System.Exit
import System.IO.Error

classify :: IO () -> IO ()
classify action = action `catches`
  [ Handler (\e -> putStrLn ("arithmetic: " ++ show (e :: ArithException)))
  , Handler (\e -> putStrLn ("io: " ++ show e ++ " " ++ show (isUserError e)))
  , Handler (\e -> putStrLn ("exit: " ++ show (e :: ExitCode)))
  , Handler (\(SomeException e) -> putStrLn ("other: " ++ show e)) ]

main :: IO ()
main = do
  mapM_ classify [print (1 `div` (0 :: Int)), throwIO Underflow, fail "no", exitWith (ExitFailure 3), throw ThreadKilled]
  classify (bracket (putStrLn "open") (\_ -> putStrLn "close") (\_ -> ioError (userError "inside")))
  classify ((throwIO Overflow `onException` putStrLn "undo") `finally` putStrLn "always")
  classify (handleJust (\e -> if e == Overflow then Just () else Nothing) return (throwIO Denormal))
  let shared = length (show (1 `mod` (0 :: Int)))
  mapM_ (classify . print) [shared, shared + 1]
  classify (throwIO Overflow `seq` putStrLn "an action is only a value")
