// A right solution that reads its input in the way that the judge's JavaScript users do.
const input = require("fs").readFileSync("/dev/stdin").toString();
const [n, ...sea] = input.trim().split(/\s+/).map(Number);
const INFINITY = 1000;

function findPrey(start, size) {
    const seen = new Set([ start ]);
    let layer = [ start ];
    for (let steps = 1; layer.length > 0 && steps < INFINITY; steps++) {
        layer =
            layer.flatMap(at => [at - n, at + n, at % n ? at - 1 : -1, (at + 1) % n ? at + 1 : -1])
                .filter(at => sea[at] <= size && !seen.has(at) && seen.add(at));
        const edible = layer.filter(at => sea[at] > 0 && sea[at] < size);
        if (edible.length > 0)
            return [ Math.min(...edible), steps ];
    }
    return null;
}

let shark = sea.indexOf(9), size = 2, eaten = 0, total = 0;
sea[shark] = 0;
for (let found; (found = findPrey(shark, size));) {
    shark = found[0];
    total += found[1];
    sea[shark] = 0;
    if (++eaten === size)
        [size, eaten] = [ size + 1, 0 ];
}
console.log(total);
