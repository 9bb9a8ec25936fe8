-- | UTF-8, and columns of text.
module Text (Byte, encodeUtf8, decodeUtf8, sequenceLength, hex, padLeft, padRight) where

import Data.Bits
import Data.Char (chr, intToDigit, ord)

-- | From 0 to 255.
type Byte = Int

encodeUtf8 :: String -> [Byte]
encodeUtf8 = foldr (encode . ord) []
  where
    encode :: Int -> [Byte] -> [Byte]
    encode code rest
      | code < 0x80 = code : rest
      | code < 0x800 = lead 0xc0 6
      | code < 0x10000 = lead 0xe0 12
      | otherwise = lead 0xf0 18
      where
        lead mark bits = (mark + shiftR code bits) : follow (bits - 6)
        follow bits = if bits < 0 then rest else (0x80 + shiftR code bits .&. 0x3f) : follow (bits - 6)

-- | The bytes in the character that starts with this one.
sequenceLength :: Byte -> Int
sequenceLength byte = 1 + length (filter (<= byte) [0xc0, 0xe0, 0xf0])

-- | A byte that is part of no character becomes U+FFFD.
decodeUtf8 :: [Byte] -> String
decodeUtf8 [] = []
decodeUtf8 (byte : bytes)
  | byte < 0x80 = chr byte : decodeUtf8 bytes
  | code <= 0x10ffff && encodeUtf8 [chr code] == byte : others = chr code : decodeUtf8 rest
  | otherwise = '\xfffd' : decodeUtf8 bytes
  where
    count = sequenceLength byte
    (others, rest) = splitAt (count - 1) bytes
    code = foldl (\high low -> high * 64 + low .&. 0x3f) (byte .&. shiftR 0x7f count) others

-- | So many hexadecimal digits.
hex :: Int -> Int -> String
hex 0 _ = ""
hex digits number = hex (digits - 1) (shiftR number 4) ++ [intToDigit (number .&. 15)]

padLeft :: Char -> Int -> String -> String
padLeft filler width text = replicate (width - length text) filler ++ text

padRight :: Int -> String -> String
padRight width text = text ++ replicate (width - length text) ' '
