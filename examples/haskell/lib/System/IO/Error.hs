module System.IO.Error (IOError, IOErrorType, ioError, userError, module System.IO.Error) where

import Control.Exception (try)
import Freehs.Exception

catchIOError :: IO a -> (IOError -> IO a) -> IO a
catchIOError = catch

tryIOError :: IO a -> IO (Either IOError a)
tryIOError = try

ioeGetErrorType :: IOError -> IOErrorType
ioeGetErrorType (IOError kind _ _ _) = kind

ioeGetFileName :: IOError -> Maybe FilePath
ioeGetFileName (IOError _ _ _ file) = file

ioeGetErrorString, ioeGetLocation :: IOError -> String
ioeGetErrorString (IOError kind _ reason _) = if kind == UserError then reason else show kind
ioeGetLocation (IOError _ location _ _) = location

isDoesNotExistError, isAlreadyExistsError, isAlreadyInUseError, isFullError :: IOError -> Bool
isDoesNotExistError e = ioeGetErrorType e == NoSuchThing
isAlreadyExistsError e = ioeGetErrorType e == AlreadyExists
isAlreadyInUseError e = ioeGetErrorType e == ResourceBusy
isFullError e = ioeGetErrorType e == ResourceExhausted

isEOFError, isIllegalOperation, isPermissionError, isUserError :: IOError -> Bool
isEOFError e = ioeGetErrorType e == EOF
isIllegalOperation e = ioeGetErrorType e == IllegalOperation
isPermissionError e = ioeGetErrorType e == PermissionDenied
isUserError e = ioeGetErrorType e == UserError
