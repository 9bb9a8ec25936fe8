-- | Typed messages as bytes. A length under 128 is one byte; a longer one is seven bits to a byte,
-- low bits first, with the top bit set in all but the last.
module Net.Message (Message (..), encode, decode, render) where

import Control.Monad
import Data.Bits
import Text

data Message
  = None
  | -- | Of 32 bits.
    Int Int
  | Text String
  | -- | Of 32 bits.
    Word Int
  | Bytes [Byte]
  | Pair Message Message
  | Tagged String Message
  deriving (Eq)

-- | Refuses, with the reason, a message that would not arrive as it is.
encode :: Message -> Either String [Byte]
encode = \case
  None -> Right [0]
  Int number -> (1 :) <$> fixed (-0x8000_0000) number
  Text text -> Right (2 : counted (encodeUtf8 text))
  Word number -> (3 :) <$> fixed 0 number
  Bytes bytes
    | all (\byte -> byte .&. 255 == byte) bytes -> Right (4 : counted bytes)
    | otherwise -> Left "a byte is from 0 to 255"
  Pair first second -> (\a b -> 5 : counted a ++ b) <$> encode first <*> encode second
  Tagged tag message
    | length (encodeUtf8 tag) <= 10 -> ((6 : counted (encodeUtf8 tag)) ++) <$> encode message
    | otherwise -> Left "a tag has at most 10 bytes"
  where
    fixed lowest number
      | number >= lowest && number <= lowest + 0xffff_ffff = Right [shiftR number by .&. 255 | by <- [0, 8, 16, 24]]
      | otherwise = Left "the number does not fit in 32 bits"
    counted bytes = size (length bytes) ++ bytes
    size n = if n < 128 then [n] else (128 + n .&. 127) : size (shiftR n 7)

-- | Ignores what follows the message.
decode :: [Byte] -> Maybe Message
decode = \case
  0 : _ -> Just None
  1 : rest -> Int . (\n -> n - 2 * (n .&. 0x8000_0000)) <$> fixed rest
  2 : rest -> Text . decodeUtf8 . fst <$> counted rest
  3 : rest -> Word <$> fixed rest
  4 : rest -> Bytes . fst <$> counted rest
  5 : rest -> counted rest >>= \(first, second) -> Pair <$> decode first <*> decode second
  6 : rest -> counted rest >>= \(tag, message) -> Tagged (decodeUtf8 tag) <$> decode message
  _ -> Nothing
  where
    fixed = fmap (foldr (\low high -> low + 256 * high) 0 . fst) . exactly 4
    counted = \case
      n : rest | n < 128 -> exactly n rest
      low : high : rest | high < 128 -> exactly (low - 128 + 128 * high) rest
      _ -> Nothing
    exactly n bytes = let parts = splitAt n bytes in parts <$ guard (length (fst parts) == n)

render :: Message -> String
render = \case
  None -> "nothing"
  Int number -> show number
  Text text -> text
  Word number -> "0x" ++ hex 8 number
  Bytes bytes -> "[" ++ unwords (map (hex 2) bytes) ++ "]"
  Pair first second -> "(" ++ render first ++ ", " ++ render second ++ ")"
  Tagged tag message -> tag ++ ": " ++ render message
