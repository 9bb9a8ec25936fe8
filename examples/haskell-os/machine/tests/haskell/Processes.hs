-- | Channels, processes and the supervisor.
module Main (main) where

import Check
import Control.Concurrent
import Control.Exception
import Control.Monad
import Data.List (sort)
import Process
import Supervisor
import System.Mem
import System.Timeout

main :: IO ()
main = fairness >> crowds >> giveUps >> waiting >> supervision >> finish

fairness :: IO ()
fairness = do
  channels <- replicateM 3 newChannel
  forM_ channels (\channel -> mapM_ (send channel) "abc")
  replicateM 9 (select channels) >>= check "select takes turns" [(index, c) | c <- "abc", index <- [0, 1, 2]]
  _ <- forkIO (threadDelay 1000 >> send (channels !! 2) 'z')
  select channels >>= check "select waits" (2, 'z')

crowds :: IO ()
crowds = do
  [left, right, results] <- replicateM 3 newChannel
  replicateM_ 5 (forkIO (forever (select [left, right] >>= send results . snd)))
  forM_ [(left, 0), (right, 1000)] $ \(channel, first) ->
    forkIO (forM_ [first .. first + 999 :: Int] (\n -> send channel n >> when (n `mod` 7 == 0) yield))
  replicateM 2000 (receive results) >>= check "each item reaches one reader" [0 .. 1999] . sort

giveUps :: IO ()
giveUps = do
  [quiet, busy] <- replicateM 2 newChannel
  let rounds count = replicateM_ count (timeout 1 (receive quiet) >> send busy () >> select [quiet, busy])
  before <- rounds 10 >> liveBytes
  after <- rounds 500 >> liveBytes
  check "a wait leaves nothing behind" True (after < before + 256)
  send quiet () >> receive quiet >>= check "and takes nothing" ()

waiting :: IO ()
waiting = do
  table <- newProcesses
  spinner <- mask_ (spawn table "spinner" (void (evaluate (length [0 :: Int ..]))))
  others <- mapM (spawn table "other") [threadDelay 1000, error "boom"]
  mapM wait (others ++ others) >>= check "wait gives each exit" (words "finished boom finished boom") . map describeExit
  running table >>= check "only the living are listed" ["spinner"] . map processName
  kill spinner >> wait spinner >>= check "a spinner can be killed" "killed" . describeExit

supervision :: IO ()
supervision = do
  (table, supervisor, events) <- (,,) <$> newProcesses <*> newSupervisor <*> newChannel
  let report _ exit verdict = send events (describeExit exit, lookup verdict (zip [Restarted, GivenUp, Dropped] "RGD"))
      expect what child exit verdicts = do
        _ <- startChild supervisor child
        replicateM (length verdicts) (receive events) >>= check what (map ((exit,) . Just) verdicts)
  _ <- forkIO (supervise supervisor table (Limit 2 60_000_000) report [])
  expect "a crash is restarted, up to the limit" (Child "" Permanent (error "boom")) "boom" "RRG"
  expect "so is a clean exit" (Child "" Permanent (return ())) "finished" "RRG"
  expect "a temporary child is not" (Child "" Temporary (throwIO DivideByZero)) "divide by zero" "D"
  forgiving <- newSupervisor
  _ <- forkIO (supervise forgiving table (Limit 1 1000) report [Child "" Permanent (threadDelay 2000)])
  replicateM 4 (receive events) >>= check "old restarts are forgotten" (replicate 4 ("finished", Just 'R'))
