{-# LANGUAGE NoImplicitPrelude #-}
-- | The machine's threads.
module Freehs.Thread where

import Freehs.Base
import Freehs.Exception
import Freehs.Show

data ThreadId

foreign import prim "fork" primFork :: IO () -> IO ThreadId
foreign import prim "raiseIn" raiseIn :: ThreadId -> Raised -> IO ()
foreign import prim "myThread" myThreadId :: IO ThreadId
foreign import prim "threadNumber" threadNumber :: ThreadId -> Int
foreign import prim "yield" yield :: IO ()
foreign import prim "delay" threadDelay :: Int -> IO ()

instance Eq ThreadId where { a == b = threadNumber a == threadNumber b }
instance Ord ThreadId where { compare a b = compare (threadNumber a) (threadNumber b) }
instance Show ThreadId where { show thread = "ThreadId " ++ show (threadNumber thread) }

throwTo :: Exception e => ThreadId -> e -> IO ()
throwTo thread e = raiseIn thread (toRaised (toException e))
