//! What the machine promises about memory, stuck programs and its embedder. GHC's interpreter
//! cannot be the oracle for these, so the texts are those of a compiled GHC program.

use freehs_compiler::{compile, on_large_stack};
use freehs_runtime::{Cause, Error, Image, ImageError, Import, Limits, Machine, Reply, imports};
use std::{
    fs,
    io::{BufRead, BufReader, ErrorKind, Write},
    path::Path,
    process::Stdio,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::SeqCst},
    },
    thread,
    time::Duration,
};

/// Less than a Pico has.
const SMALL: Limits = Limits { heap: 128 << 10, stack: 32 << 10 };

const HEADER: &str = "import Control.Concurrent\nimport Control.Exception\nimport Control.Monad\n\
    import Data.IORef\nimport Data.Word\nimport System.Mem\n\
    attempt action = action `catch` \\e -> print (e :: SomeException)\n";

#[derive(Default)]
struct World {
    output: String,
    polls: u32,
    ready: Arc<AtomicBool>,
}

const IMPORTS: &[Import] = &[
    ("io.write", |call| {
        let text = call.string(1);
        call.state::<World>().output += &text;
        Ok(().into())
    }),
    ("describe", |call| {
        Ok(format!("{} {} {:?}", call.int(0), call.double(1), call.bytes(2)).into())
    }),
    ("refuse", |call| Err(Error::new(Cause::Busy, call.string(0)))),
    ("interrupt", |call| {
        call.handle().interrupt();
        Ok(().into())
    }),
    ("await", |call| {
        let world = call.state::<World>();
        world.polls += 1;
        Ok(if world.ready.load(SeqCst) { i64::from(world.polls).into() } else { Reply::Pending })
    }),
    ("trigger", |call| {
        let (ready, handle) = (Arc::clone(&call.state::<World>().ready), call.handle().clone());
        thread::spawn(move || {
            thread::sleep(Duration::from_millis(30));
            ready.store(true, SeqCst);
            handle.wake();
        });
        Ok(().into())
    }),
];

fn image(source: &str) -> Vec<u8> {
    let text = [HEADER, source].concat();
    let mut read = |path: &Path| match path.to_str() {
        Some("test.hs") => Ok(text.clone().into_bytes()),
        _ => Err(ErrorKind::NotFound.into()),
    };
    on_large_stack(|| compile(Path::new("test.hs"), &mut read)).unwrap()
}

/// What the program writes to both streams, in a small memory.
fn output(source: &str) -> String {
    let bytes = image(source);
    let image = Image::new(&bytes).unwrap();
    let functions = image.link(&[&[IMPORTS], imports::STANDARD].concat()).unwrap();
    let mut machine = Machine::new(image, &functions, SMALL);
    machine.run();
    std::mem::take(&mut machine.state::<World>().output)
}

#[test]
fn ten_million_elements_sum_in_constant_space() {
    assert_eq!(output("main = print (sum [1 .. 10000000])"), "50000005000000\n");
}

#[test]
fn nothing_holds_on_to_a_consumed_list() {
    let source = "numbers = [1 .. 200000 :: Int]\n\
        total xs = length xs + 1\n\
        main = do\n\
        \x20 print (total numbers)\n\
        \x20 let (front, back) = span (< 200000) [1 .. 200001 :: Int]\n\
        \x20 print (sum front) >> print back\n\
        \x20 print (map length (lines (replicate 200000 'a' ++ \"\\nb\")))\n\
        \x20 forM_ [1 .. 200000 :: Int] (\\n -> when (n == 7) (print n))\n\
        \x20 print (last (filter (> 199999) [1 .. 200000 :: Int]))";
    assert_eq!(output(source), "200001\n19999900000\n[200000,200001]\n[200000,1]\n7\n200000\n");
}

#[test]
fn exhausted_memory_is_an_exception() {
    let source = "main = do\n\
        \x20 attempt (print (length (reverse [1 :: Int ..])))\n\
        \x20 attempt (print (foldr (+) 0 [1 :: Int ..]))\n\
        \x20 attempt (print (2 ^ 100000000 > 0))\n\
        \x20 print (sum (reverse [1 .. 1000]))";
    assert_eq!(output(source), "heap overflow\nstack overflow\nheap overflow\n500500\n");
}

#[test]
fn a_heap_too_full_for_the_handler_throws_to_the_next() {
    let source = "main = do\n\
        \x20 kept <- newIORef []\n\
        \x20 let hoard = forever (modifyIORef' kept (() :))\n\
        \x20 replicateM_ 20 (hoard `catch` \\HeapOverflow -> return ()) `finally` writeIORef kept []";
    assert_eq!(output(source), "freehs: heap overflow\n");
}

#[test]
fn a_value_that_needs_itself_is_an_exception() {
    let source = "a, b :: Int\na = b + length (show b)\nb = a * 2\n\
        main = attempt (print a) >> attempt (print (let x = x :: Int in x)) >> print b";
    assert_eq!(output(source), "<<loop>>\n<<loop>>\nfreehs: <<loop>>\n");
}

#[test]
fn a_deadlock_is_an_exception_even_while_others_run() {
    let source = "main = do\n\
        \x20 attempt (newEmptyMVar >>= takeMVar)\n\
        \x20 forkIO (attempt (newMVar () >>= (`putMVar` ())))\n\
        \x20 yield >> performGC >> yield >> yield >> putStrLn \"end\"";
    let blocked = "thread blocked indefinitely in an MVar operation\n";
    assert_eq!(output(source), [blocked, blocked, "end\n"].concat());
}

#[test]
fn threads_leave_nothing_behind() {
    let source = "churn n = replicateM_ n $ do\n\
        \x20 forkIO (newEmptyMVar >>= takeMVar)\n\
        \x20 sleeper <- forkIO (threadDelay 1000000000)\n\
        \x20 yield >> killThread sleeper >> yield\n\
        settled = performGC >> yield >> yield >> liveBytes\n\
        main = do { churn 100; before <- settled; churn 10000; after <- settled; print (abs (after - before) < 64) }";
    assert_eq!(output(source), "True\n");
}

#[test]
fn foreign_functions_take_values_and_throw() {
    let source = "foreign import ccall \"describe\" describe :: Int -> Double -> [Word8] -> String\n\
        foreign import ccall \"refuse\" refuse :: String -> IO ()\n\
        main = putStrLn (describe minBound 1.5 (map (+ 255) [1, 2])) >> attempt (refuse \"in use\")";
    assert_eq!(output(source), "-9223372036854775808 1.5 [0, 1]\nresource busy (in use)\n");
}

#[test]
fn a_pending_call_is_made_again_only_when_woken() {
    let source = "foreign import ccall \"await\" await :: IO Int\n\
        foreign import ccall \"trigger\" trigger :: IO ()\n\
        main = forkIO (threadDelay 5000 >> putStrLn \"meanwhile\" >> trigger) >> await >>= print";
    assert_eq!(output(source), "meanwhile\n2\n");
}

#[test]
fn the_embedder_can_interrupt_a_loop_once_it_is_unmasked() {
    let source = "foreign import ccall \"interrupt\" interrupt :: IO ()\n\
        main = attempt (mask_ (interrupt >> print (sum [1 .. 200000])) >> forever (return ()))";
    assert_eq!(output(source), "20000100000\nuser interrupt\n");
}

#[test]
fn a_blocked_console_read_holds_up_no_other_thread() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("echo.hs");
    let source = "import Control.Concurrent\nimport System.IO\nmain = do\n\
        \x20 forkIO (threadDelay 20000 >> putStrLn \"tick\" >> hFlush stdout)\n\
        \x20 getLine >>= putStrLn . reverse";
    fs::write(&file, source).unwrap();
    let mut command = crate::freehs("run", &file);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert_eq!(lines.next().unwrap(), "tick");
    child.stdin.take().unwrap().write_all(b"abc\n").unwrap();
    assert_eq!(lines.next().unwrap(), "cba");
    assert!(child.wait().unwrap().success());
}

#[test]
fn files_are_written_and_one_being_read_is_not_truncated() {
    let source = "import Control.Exception\nmain = do\n\
        \x20 writeFile \"f\" (replicate 9000 'é') >> appendFile \"f\" \"\\nend\"\n\
        \x20 text <- readFile \"f\"\n\
        \x20 writeFile \"f\" text `catch` \\e -> print (e :: IOException)\n\
        \x20 print (map length (lines text))";
    let run = crate::freehs_on("run", &[("files.hs", source)]);
    assert_eq!(run.stdout, b"f: openFile: resource busy (file is locked)\n[9000,3]\n");
}

#[test]
fn every_altered_or_shortened_image_is_refused() {
    let bytes = image("foreign import ccall \"absent\" main :: IO ()");
    let missing = Image::new(&bytes).unwrap().link(imports::STANDARD).unwrap_err();
    assert_eq!(missing, ImageError::MissingImport("absent".into()));
    for index in 0..bytes.len() {
        let mut altered = bytes.clone();
        altered[index] ^= 1 << (index % 8);
        assert!(Image::new(&altered).is_err() && Image::new(&bytes[..index]).is_err(), "{index}");
    }
}
