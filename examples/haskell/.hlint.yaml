# These rules suggest calling library functions, and these are the files that define them.
- group: { name: default, enabled: false }
- ignore: { name: [Use foldr, Use foldl, Use fmap, Use void, Use <$>] }
# The number of arguments on the left of `=` is a function's arity in the compiled code.
- ignore: { name: Eta reduce }
# The libraries keep to Haskell 2010 where they can.
- ignore: { name: [Use lambda-case, Use tuple-section] }
