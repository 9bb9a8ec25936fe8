-- | The @nrf@ command.
module Shell.Radio (radioCommand) where

import Control.Concurrent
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
radioCommand system = Command "nrf" "[END] ACTION" "init [END], send TEXT, recv, stats or status; END is server or client" $
  keyword "init" *> (mapM_ (open system) <$> (pure <$> role) `orElse` reverse roles) <|> do
    wanted <- optional (fst <$> role)
    let chosen = do
          found <- filter (\(label, _) -> all (== label) wanted) <$> readMVar (radios system)
          found <$ when (null found) (failWith "that radio is not started: use `nrf init`")
    (chosen >>=) <$> action system
  where
    role = foldr (\entry -> (entry <$ keyword (fst entry) <|>)) empty roles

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
      message <- timeout 1_000_000 (netReceive chan)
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
  writeLine $ label ++ " packets: " ++ unwords
    (zipWith (\what number -> what ++ "=" ++ show number) (words "sent retried lost received damaged") [sent, retried, lost, received, damaged])
