-- | NetChan between the two modelled chips.
module Main (main) where

import Check
import Control.Concurrent
import Control.Monad
import Data.Maybe
import Device.Radio
import Net.Chan
import Net.Message
import Process
import System.Timeout

instance Show Message where
  show = render

main :: IO ()
main = do
  wireFormat >> garbage
  table <- newProcesses
  server <- openNetChan table "server" serverConfig
  replicateM 4 (failure (netSend server (Int 1))) >>= check "no peer" (replicate 4 "the peer does not acknowledge")
  client <- openNetChan table "client" clientConfig
  let crosses what messages = do
        _ <- forkIO (mapM_ (netSend server) messages)
        replicateM (length messages) (netReceive client) >>= check what messages
  crosses "sending resumes" [Int 2]
  crosses "1,000 messages, once each and in order" (map sample [0 .. 999])
  crosses "the longest" [Bytes (take 7165 (cycle [0 .. 255]))]
  failure (netSend server (Bytes (replicate 7166 0)))
    >>= check "too long" "the message has 7169 bytes, and the most is 7168"
  _ <- forkIO (mapM_ (netSend client . sample) [0 .. 99])
  crosses "both ways at once" (map sample [0 .. 99])
  replicateM 100 (netReceive server) >>= check "and back" (map sample [0 .. 99])
  -- The first half of one message, and the second half of another.
  mapM_ (sendPacket (radio server)) [[7, 1, 0, 1, 2, 40], [7, 2, 1, 1], [99]]
  timeout 50_000 (netReceive client) >>= check "nothing is made of parts, and nothing came twice" Nothing
  stats (radio client) >>= check "those are counted" 2 . damaged
  stats (radio server) >>= check "the air was lossy" True . (> 70) . retried
  finish

-- | Runs of equal messages, every kind, and lengths on both sides of a packet's.
sample :: Int -> Message
sample n = case n `mod` 10 of
  0 -> Int (-n)
  1 -> Text (take (n `mod` 73) (cycle "é€𝄞 text"))
  2 -> Word (0xffff_ffff - n)
  3 -> Bytes (replicate (n `div` 6) (n `mod` 256))
  4 -> Pair (sample (n - 1)) (Tagged "ten bytes." (sample (n - 3)))
  _ -> None

wireFormat :: IO ()
wireFormat = do
  check "the wire format" (map (Right . snd) known) (map (encode . fst) known)
  check "padding is ignored" (map (Just . fst) known) (map (decode . (++ [0, 0]) . snd) known)
  check "what would be cut is refused" [] [bytes | Right bytes <- map encode unfit]
  where
    known =
      [ (None, [0]), (Int (-2), [1, 0xfe, 0xff, 0xff, 0xff]), (Word 0x8001_0203, [3, 3, 2, 1, 0x80])
      , (Text "hi", [2, 2, 104, 105]), (Bytes (replicate 30 9), 4 : 30 : replicate 30 9)
      , (Pair (Bytes [7]) None, [5, 3, 4, 1, 7, 0]), (Tagged "t" None, [6, 1, 116, 0])
      ]
    unfit = [Int 0x8000_0000, Int (-0x8000_0001), Word (-1), Word 0x1_0000_0000, Bytes [256], Tagged "eleven byte" None]

garbage :: IO ()
garbage = check "whatever decodes survives a second crossing" True (length found > 100 && all stable found)
  where
    noise = iterate (\x -> (x * 1103515245 + 12345) `mod` 0x8000_0000) 1
    byte x = x `div` 65536 `mod` (if x `mod` 5 == 0 then 256 else 8)
    found = mapMaybe (decode . take 12) (take 2000 (iterate (drop 12) (map byte noise)))
    stable message = either (const True) ((== Just message) . decode) (encode message)
