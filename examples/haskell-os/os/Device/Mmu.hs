-- | Reads the live translation tables (ARM1176 TRM 6.11.2).
module Device.Mmu (Region (..), Mapping (..), Access (..), Memory (..), regions, control, tableAddress, fault) where

import Data.Bits

foreign import ccall "mmu.control" control :: IO Int
foreign import ccall "mmu.table" tableAddress :: IO Int
foreign import ccall "mmu.descriptor" descriptor :: Int -> IO Int

-- | Reads an unmapped address, which ends the run with a data abort. A mapped one is refused.
foreign import ccall "mmu.fault" fault :: Int -> IO ()

data Access = NoAccess | ReadOnly | ReadWrite deriving (Eq)
data Memory = Ordered | Device | WriteThrough | WriteBack deriving (Eq)

data Mapping = Mapping
  { -- | The physical address less the virtual.
    offset :: Int
  , access :: Access
  , memory :: Memory
  , executable :: Bool
  }
  deriving (Eq)

-- | From one virtual address up to another.
data Region = Region Int Int Mapping

-- | All that is mapped, with like neighbours joined.
regions :: IO [Region]
regions = walk 0 []
  where
    walk :: Int -> [Region] -> IO [Region]
    walk address !found
      | address >= 0x1_0000_0000 = return (reverse found)
      | otherwise = do
          entry <- descriptor address
          let next = address + if has 32 entry then 0x1000 else 0x10_0000
          walk next (if entry .&. 3 == 0 then found else add (Region address next (decode address entry)) found)
    add (Region start end mapping) (Region first previous like : found)
      | previous == start && mapping == like = Region first end like : found
    add region found = region : found

has :: Int -> Int -> Bool
has position entry = shiftR entry position .&. 1 == 1

decode :: Int -> Int -> Mapping
decode address entry
  | has 32 entry = fields 0xffff_f000 4 9 0
  | otherwise = fields 0xfff0_0000 10 15 4
  where
    fields base permission readOnly neverExecute = Mapping
      { offset = (entry .&. base) - address
      , access = if | shiftR entry permission .&. 3 == 0 -> NoAccess
                    | has readOnly entry -> ReadOnly
                    | otherwise -> ReadWrite
      , memory = [Ordered, Device, WriteThrough, WriteBack] !! (shiftR entry 2 .&. 3)
      , executable = not (has neverExecute entry)
      }
