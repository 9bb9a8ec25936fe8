//! The wide program on wasmi, whose fuel is about one unit for each instruction.

use anyhow::{Context, Result};
use wasmi::{Caller, CompilationMode, Config, Engine, Error, ExternType, Linker, Module, Store};

const FUEL: u64 = 1 << 36;

/// The report so far.
type Call<'a> = Caller<'a, Vec<u8>>;

pub(super) fn run(module: &[u8]) -> Result<String> {
    let mut config = Config::default();
    // Translating a function at its first call would be charged to that call.
    config.consume_fuel(true).compilation_mode(CompilationMode::Eager);
    let engine = Engine::new(&config);
    let module = Module::new(&engine, module)?;
    let mut store = Store::new(&engine, Vec::new());
    store.set_fuel(FUEL)?;
    let instance = imports(&engine, &module)?.instantiate_and_start(&mut store, &module)?;
    let called = instance.get_typed_func::<(), ()>(&store, "wide")?.call(&mut store, ());
    let report = String::from_utf8(store.into_data())?;
    called.with_context(|| format!("it stopped after:\n{report}"))?;
    Ok(report)
}

fn imports(engine: &Engine, module: &Module) -> Result<Linker<Vec<u8>>> {
    let mut linker = Linker::new(engine);
    linker.allow_shadowing(true);
    for import in module.imports() {
        let ExternType::Func(signature) = import.ty() else { continue };
        let refusal = format!("the program called `{}`", import.name());
        linker.func_new(import.module(), import.name(), signature.clone(), move |_, _, _| {
            Err(Error::new(refusal.clone()))
        })?;
    }
    linker
        .func_wrap("bench", "ticks", |call: Call| Ok((FUEL - call.get_fuel()?) as u32))?
        .func_wrap("bench", "report", |mut call: Call, byte: u32| call.data_mut().push(byte as u8))?
        .func_wrap("freestd", "write", |_stream: u32, _at: u32, len: u32| len)?
        .func_wrap("freestd", "entropy", |mut call: Call, at: u32, len: u32| {
            let memory = call.get_export("memory").and_then(|export| export.into_memory());
            let bytes = Vec::from_iter((1..=len).map(|byte| byte as u8));
            memory.and_then(|it| it.write(&mut call, at as usize, &bytes).ok()).map_or(0, |()| len)
        })?;
    Ok(linker)
}
