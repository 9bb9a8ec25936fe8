-- | Keeps processes running. It sleeps until one ends or a new one is asked for.
module Supervisor
  (Child (..), Policy (..), Limit (..), Verdict (..), Supervisor, newSupervisor, supervise, startChild) where

import Control.Concurrent
import Control.Monad
import Device.Timer
import Process

data Child = Child {childName :: String, policy :: Policy, childBody :: IO ()}

data Policy
  = -- | Restarted however it ends: by returning, by throwing or by being killed.
    Permanent
  | -- | Never restarted.
    Temporary

-- | A child is restarted at most so many times in any such period.
data Limit = Limit Int Micros

data Verdict = Restarted | GivenUp | Dropped deriving (Eq)

-- | Children to start, each with where to answer.
newtype Supervisor = Supervisor (Channel (Child, MVar Process))

newSupervisor :: IO Supervisor
newSupervisor = Supervisor <$> newChannel

-- | Gives the child's first process.
startChild :: Supervisor -> Child -> IO Process
startChild (Supervisor orders) child = newEmptyMVar >>= \answer -> send orders (child, answer) >> takeMVar answer

-- | Starts these children and any that are asked for later, and reports each ending. It never returns.
supervise :: Supervisor -> Processes -> Limit -> (Child -> Exit -> Verdict -> IO ()) -> [Child] -> IO ()
supervise (Supervisor orders) table (Limit most period) report children = do
  endings <- newChannel
  let start :: [Micros] -> Child -> IO Process
      start restarts child = spawnThen table (childName child) (childBody child) (send endings . judge restarts child)

      obey :: (Child, MVar Process) -> IO ()
      obey (child, answer) = start [] child >>= putMVar answer

      judge :: [Micros] -> Child -> Exit -> IO ()
      judge restarts child exit = do
        time <- now
        let recent = takeWhile (> time - period) restarts
        case policy child of
          Temporary -> report child exit Dropped
          Permanent
            | length recent >= most -> report child exit GivenUp
            | otherwise -> report child exit Restarted >> void (start (time : recent) child)
  mapM_ (start []) children
  forever (join (choose [obey <$> from orders, from endings]))
