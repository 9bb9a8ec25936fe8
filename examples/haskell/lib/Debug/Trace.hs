module Debug.Trace (trace, traceShow, traceShowId, traceM) where

import Freehs.IO
import Freehs.Raise

trace :: String -> a -> a
trace text x = unsafePerformIO (x <$ hPutStrLn stderr text)

traceShow :: Show a => a -> b -> b
traceShow note = trace (show note)

traceShowId :: Show a => a -> a
traceShowId x = traceShow x x

traceM :: Applicative f => String -> f ()
traceM text = trace text (pure ())
