-- | What a command is, and what it can reach.
module Shell.Command
  (System (..), newSystem, Command (..), word, keyword, natural, rest, orElse, table, module Parser) where

import Control.Concurrent
import Control.Monad
import Data.Char (isSpace, toLower)
import Device.Console
import Heartbeat
import Net.Chan
import Parser
import Process
import Supervisor
import Text

data System = System
  { keyboard :: Keyboard
  , processes :: Processes
  , supervisor :: Supervisor
  , heartbeat :: Heartbeat
  , -- | By role, the last opened first.
    radios :: MVar [(String, NetChan)]
  }

newSystem :: IO System
newSystem = System <$> newKeyboard <*> newProcesses <*> newSupervisor <*> newHeartbeat <*> newMVar []

-- | A command parses its own arguments, so nothing runs unless all of them are right.
data Command = Command {name :: String, usage :: String, purpose :: String, arguments :: Parser (IO ())}

-- | Quotes keep spaces in one.
word :: Parser String
word = (quoted '"' <|> quoted '\'' <|> bare) <* spaces
  where
    quoted mark = char mark *> while1 (/= mark) <* char mark
    bare = (:) <$> satisfy (`notElem` "\"' ") <*> while (not . isSpace)

-- | In any letter case.
keyword :: String -> Parser ()
keyword wanted = word >>= guard . (== wanted) . map toLower

natural :: Parser Int
natural = word >>= maybe empty (\number -> number <$ guard (number >= 0)) . parseAll integer

-- | The rest of the line, as it was typed.
rest :: Parser String
rest = while (const True)

orElse :: Parser a -> a -> Parser a
orElse parser usual = parser <|> pure usual

-- | Prints two columns.
table :: [(String, String)] -> IO ()
table rows = mapM_ (\(label, text) -> writeLine (padRight width label ++ text)) rows
  where
    width = 2 + foldr (max . length . fst) 0 rows
