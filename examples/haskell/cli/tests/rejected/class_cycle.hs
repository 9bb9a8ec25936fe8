main = return ()

class B a => A a
class A a => B a
