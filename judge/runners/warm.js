// Usage: node warm.js SOLUTION
// Runs a CommonJS solution once a request, with new variables and a new standard input. The
// protocol is in harness/subject/subject.h.
"use strict";
const fs = require("fs");
const {createRequire} = require("module");
const path = require("path");
const {Readable} = require("stream");
const vm = require("vm");

const REQUESTS = 3, REPLIES = 4;
const EXIT = Symbol("process.exit");

const file = path.resolve(process.argv[2]);
const solution = vm.compileFunction(fs.readFileSync(file, "utf8").replace(/^#!/, "//"),
                                    [ "exports", "require", "module", "__filename", "__dirname" ],
                                    {filename : file});
const ownGlobals = new Set(Reflect.ownKeys(globalThis));
const write = process.stdout.write.bind(process.stdout);
const reallyExit = process.exit.bind(process);
let exited = false, input = null, cpuBefore = process.cpuUsage();

// What is still queued runs on after process.exit, so its output is dropped.
process.stdout.write = (...words) => exited || write(...words);
process.exit = code => {
    if (!exited && code !== undefined)
        process.exitCode = code;
    exited = true;
    throw EXIT;
};
Object.defineProperty(process, "stdin", {
    get() {
        input ??= Object.assign(new Readable({
                                    read() {
                                        this.push(fs.readFileSync(0));
                                        this.push(null);
                                    }
                                }),
                                {fd : 0});
        return input;
    }
});

function fail(error) {
    if (error !== EXIT && !exited) {
        console.error(error);
        process.exitCode = 1;
        exited = true;
    }
}

function runOneBoard() {
    const module = {exports : {}, filename : file};
    const ownRequire = Object.assign(createRequire(file), {main : module});
    solution.call(module.exports, module.exports, ownRequire, module, file, path.dirname(file));
}

function finishAndAwaitRequest() {
    exited = false;
    try {
        process.emit("exit", process.exitCode ?? 0);
    } catch (error) {
        fail(error);
    }
    process.removeAllListeners("exit");
    for (const name of Reflect.ownKeys(globalThis))
        if (!ownGlobals.has(name))
            Reflect.deleteProperty(globalThis, name);

    const cpu = process.cpuUsage(cpuBefore);
    const status = ((process.exitCode ?? 0) & 0xFF) << 8;
    fs.writeSync(REPLIES, `${status} ${cpu.user + cpu.system} ${process.resourceUsage().maxRSS}\n`);
    if (fs.readSync(REQUESTS, Buffer.alloc(1)) === 0)
        reallyExit(0);
    [exited, input, cpuBefore] = [ false, null, process.cpuUsage() ];
    process.exitCode = undefined;
    setImmediate(runOneBoard);
}

process.argv.splice(1, 2, file);
process.on("uncaughtException", fail);
process.on("beforeExit", finishAndAwaitRequest);
