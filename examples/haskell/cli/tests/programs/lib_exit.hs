import Control.Exception
import System.Environment
import System.Exit

main :: IO ()
main = do
  getArgs >>= print
  lookupEnv "FREEHS_NO_SUCH_VARIABLE" >>= print
  (getEnv "FREEHS_NO_SUCH_VARIABLE" >>= putStrLn) `catch` \e -> print (e :: IOException)
  (putStr "no newline" >> exitWith (ExitFailure 7)) `finally` putStrLn ", then finally"
