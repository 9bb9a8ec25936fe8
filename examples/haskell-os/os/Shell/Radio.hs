-- | The @nrf@ command.
module Shell.Radio (radioCommand) where

import Control.Concurrent
import Control.Exception
import Control.Monad
import Device.Console
import Device.Radio
import Failure
import Net.Chan
import Net.Message
import Process
import Shell.Command
import System.Timeout
import Text

roles :: [(String, Config)]
roles = [("server", serverConfig), ("client", clientConfig)]

radioCommand :: System -> Command
radioCommand system = Command "nrf" "[END] ACTION" "init, send TEXT, recv, stats or status, at server or client" $
  keyword "init" *> (start <$> ends) <|> (ends <**> (start <$ keyword "init" <|> use <$> action system))
  where
    -- With none named, both, and the server is started last.
    ends = foldr (\role -> ([role] <$ keyword (fst role) <|>)) (pure (reverse roles)) roles
    start = mapM_ (open system)
    use act wanted = do
      found <- filter ((`elem` map fst wanted) . fst) <$> readMVar (radios system)
      when (null found) (failWith "that radio is not started: use `nrf init`")
      act found

-- | What to do with the chosen radios, of which the last opened is first.
action :: System -> Parser ([(String, NetChan)] -> IO ())
action system =
  keyword "send" *> (sendText <$> rest)
    <|> receiveOne . last <$ keyword "recv"
    <|> mapM_ showStats <$ keyword "stats"
    <|> mapM_ (showStatus system) <$ keyword "status"
  where
    sendText text ((label, chan) : _) = about label (netSend chan (Text text)) >> writeLine (label ++ " sent it")
    sendText _ [] = return ()
    receiveOne (label, chan) = do
      -- Masked, so that the timeout cannot strike once the message has been taken.
      message <- mask_ (timeout 1_000_000 (netReceive chan))
      writeLine (label ++ " received " ++ maybe "no message in 1 s" render message)

open :: System -> (String, Config) -> IO ()
open system (label, settings) = do
  modifyMVar_ (radios system) $ \started ->
    filter ((/= label) . fst) started <$ mapM_ closeNetChan (lookup label started)
  chan <- about label (openNetChan (processes system) ("nrf " ++ label) settings)
  modifyMVar_ (radios system) (return . ((label, chan) :))
  showStatus system (label, chan)

showStatus :: System -> (String, NetChan) -> IO ()
showStatus system (label, chan) = do
  alive <- elem (processId (listener chan)) . map processId <$> running (processes system)
  let Config {..} = config (radio chan)
  writeLine $ label ++ (if alive then " listens" else " has stopped listening") ++ " at " ++ hex 6 address
    ++ ", sends to " ++ hex 6 peer ++ ", channel " ++ show channel ++ ", chip select " ++ show chipSelect

showStats :: (String, NetChan) -> IO ()
showStats (label, chan) = do
  Stats {..} <- stats (radio chan)
  let counts = zip (words "sent retried lost received damaged") [sent, retried, lost, received, damaged]
  writeLine (label ++ " packets: " ++ unwords [what ++ "=" ++ show number | (what, number) <- counts])
