{-# LANGUAGE BangPatterns #-}
{-# LANGUAGE Telepathy #-}
main = return ()
