-- | Typed, unbounded channels. A thread that waits on one takes no time.
module Channel (Channel, newChannel, send, receive, select, Source, from, choose) where

import Control.Concurrent
import Control.Exception
import Data.IORef

newtype Channel a = Channel (IORef (State a))

data State a = State
  { front :: ![a]
  , back :: ![a]
  , -- | When 'choose' last chose it, counted among the channels that it was chosen from.
    served :: !Int
  , -- | The bell of each thread that waits.
    bells :: ![MVar ()]
  }

newChannel :: IO (Channel a)
newChannel = Channel <$> newIORef (State [] [] 0 [])

change :: Channel a -> (State a -> (State a, b)) -> IO b
change (Channel state) = atomicModifyIORef' state

send :: Channel a -> a -> IO ()
send channel item = mask_ $ do
  waiting <- change channel (\state -> (state {back = item : back state, bells = []}, bells state))
  mapM_ (`tryPutMVar` ()) waiting

receive :: Channel a -> IO a
receive channel = choose [from channel]

-- | As 'choose', among channels of one type, and says which had the item.
select :: [Channel a] -> IO (Int, a)
select channels = choose (zipWith (\index channel -> (index,) <$> from channel) [0 ..] channels)

-- | A channel of any type, and what its items become.
data Source b = forall a. Source (Channel a) (a -> b)

instance Functor Source where
  fmap after (Source channel convert) = Source channel (after . convert)

from :: Channel a -> Source a
from channel = Source channel id

-- | Waits for an item. Of the channels that have one, it takes the one that it chose least
-- recently, so none is starved.
choose :: [Source a] -> IO a
choose sources = mask_ (newEmptyMVar >>= \bell -> look bell `finally` mapM_ (hang [] bell) sources)
  where
    look bell = do
      states <- mapM (hang [bell] bell) sources
      case [(turn, source) | ((turn, True), source) <- zip states sources] of
        [] -> takeMVar bell >> look bell
        ready -> do
          let oldest = snd (foldr1 (\a b -> if fst a <= fst b then a else b) ready)
          -- Another thread may have been quicker.
          takeFrom (1 + maximum (map fst states)) oldest >>= maybe (look bell) return

-- | Puts these bells in place of that one. Gives when the channel was served, and if it has an item.
hang :: [MVar ()] -> MVar () -> Source a -> IO (Int, Bool)
hang new old (Source channel _) = change channel $ \state ->
  let others = filter (/= old) (bells state)
      isReady = not (null (front state) && null (back state))
   in length others `seq` (state {bells = new ++ others}, (served state, isReady))

takeFrom :: Int -> Source a -> IO (Maybe a)
takeFrom turn (Source channel convert) = fmap convert <$> change channel (pop turn)

pop :: Int -> State a -> (State a, Maybe a)
pop turn state = case state of
  State {front = item : rest} -> (state {front = rest, served = turn}, Just item)
  State {back = []} -> (state, Nothing)
  _ -> pop turn state {front = reverse (back state), back = []}
