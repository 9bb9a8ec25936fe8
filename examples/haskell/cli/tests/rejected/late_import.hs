main = return ()

import Data.List
