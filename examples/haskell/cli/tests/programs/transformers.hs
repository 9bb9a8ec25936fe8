import Control.Monad

class MonadTrans t where
  lift :: Monad m => m a -> t m a

newtype StateT s m a = StateT { runStateT :: s -> m (a, s) }
newtype ExceptT e m a = ExceptT { runExceptT :: m (Either e a) }

instance Monad m => Functor (StateT s m) where fmap = liftM
instance Monad m => Applicative (StateT s m) where
  pure a = StateT $ \s -> return (a, s)
  (<*>) = ap
instance Monad m => Monad (StateT s m) where
  m >>= k = StateT $ runStateT m >=> \(a, s) -> runStateT (k a) s
instance MonadTrans (StateT s) where
  lift m = StateT $ \s -> fmap (\a -> (a, s)) m

instance Monad m => Functor (ExceptT e m) where fmap = liftM
instance Monad m => Applicative (ExceptT e m) where
  pure = ExceptT . return . Right
  (<*>) = ap
instance Monad m => Monad (ExceptT e m) where
  m >>= k = ExceptT $ runExceptT m >>= either (return . Left) (runExceptT . k)
instance MonadTrans (ExceptT e) where
  lift = ExceptT . fmap Right

type Bank = ExceptT String (StateT Int IO)

withdraw :: Int -> Bank ()
withdraw amount = do
  balance <- lift (StateT $ \s -> return (s, s))
  when (amount > balance) $ ExceptT (return (Left ("short by " ++ show (amount - balance))))
  lift . lift . putStrLn $ "paid " ++ show amount
  lift (StateT $ \s -> return ((), s - amount))

main :: IO ()
main = runStateT (runExceptT (mapM_ withdraw [30, 50, 40, 1])) 100 >>= print
