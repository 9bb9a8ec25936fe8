-- | Reads a line, with editing keys and a history.
module LineEditor (Input (..), History, newHistory, readLine, repl) where

import Control.Exception
import Control.Monad
import Data.IORef
import Device.Console
import Failure

data Input = Line String | ControlD | EndOfInput

-- | Newest first.
newtype History = History (IORef [String])

newHistory :: IO History
newHistory = History <$> newIORef []

-- | Every list starts next to the cursor, or next to the line that is shown.
data Editor = Editor {left :: !String, right :: !String, older :: ![String], newer :: ![String]}

readLine :: Keyboard -> History -> IO Input
readLine keyboard (History history) = readIORef history >>= \past -> go (Editor "" "" past [])
  where
    go editor = readKey keyboard >>= \case
      Nothing | null (contents editor) -> return EndOfInput
      Just '\EOT' | null (contents editor) -> return ControlD
      Just '\ESC' -> escape keyboard >>= press editor
      Just key | key /= '\n' -> press editor key
      _ -> Line (contents editor) <$ (write "\n" >> remember (contents editor))
    press editor key = let (echo, edited) = edit key editor in write echo >> go edited
    remember line = unless (null line) $ modifyIORef' history $ \past ->
      let kept = take 20 (line : filter (/= line) past) in length kept `seq` kept

contents :: Editor -> String
contents editor = reverse (left editor) ++ right editor

-- | Reads an escape sequence, and gives the control key that means the same.
escape :: Keyboard -> IO Char
escape keyboard = readKey keyboard >>= \first ->
  if first == Just '[' || first == Just 'O' then meaning <$> final else return '\NUL'
  where
    final = readKey keyboard >>= maybe (return "") (\key -> if key < '@' then (key :) <$> final else return [key])
    meaning code = foldr const '\NUL' (lookup code (zip (words "A B C D H F 1~ 4~ 3~") "\^P\^N\^F\^B\^A\^E\^A\^E\^D"))

-- | What a key prints, and does.
edit :: Char -> Editor -> (String, Editor)
edit key editor@Editor {..} = case key of
  '\^A' -> (erase left, editor {left = "", right = contents editor})
  '\^E' -> (right, editor {left = reverse (contents editor), right = ""})
  '\^B' | c : rest <- left -> ("\b", editor {left = rest, right = c : right})
  '\^F' | c : rest <- right -> ([c], editor {left = c : left, right = rest})
  '\^D' -> (repaint (drop 1 right), editor {right = drop 1 right})
  '\^K' -> (repaint "", editor {right = ""})
  '\^U' -> (erase left ++ repaint right, editor {left = ""})
  '\^P' | line : rest <- older -> recall line rest (contents editor : newer)
  '\^N' | line : rest <- newer -> recall line (contents editor : older) rest
  '\t' -> edit ' ' editor
  _ | key == '\DEL' || key == '\b', _ : rest <- left -> ('\b' : repaint right, editor {left = rest})
    | key < ' ' || key == '\DEL' || key == '\xfeff' -> ("", editor)
    | otherwise -> (key : right ++ erase right, editor {left = key : left})
  where
    erase = map (const '\b')
    repaint rest = rest ++ "\ESC[K" ++ erase rest
    recall line before after = (erase left ++ line ++ "\ESC[K", Editor (reverse line) "" before after)

-- | Repeats a step until it gives 'False'. After an error or Ctrl-C it reports that and goes on.
-- Ctrl-C between two steps waits for the second, so it never ends the loop.
repl :: IO Bool -> IO ()
repl step = mask $ \restore ->
  let loop = (restore step `catch` recover) >>= (`when` loop) in loop
  where
    recover failure = do
      when (fromException failure == Just ThreadKilled) (throwIO failure)
      freshLine
      True <$ writeLine ("error: " ++ describe failure)
