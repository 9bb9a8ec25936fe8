import Data.List
import Data.Lost

main = return ()
