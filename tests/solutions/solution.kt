// A right solution that searches a layer at a time.
package shark

const val INFINITY = 1000

fun main() {
    val n = readLine()!!.trim().toInt()
    val sea = (1..n).flatMap { readLine()!!.trim().split(" ") }.map { it.toInt() }.toIntArray()
    var layer = listOf(sea.indexOf(9))
    val seen = layer.toHashSet()
    var (size, eaten, total, steps) = listOf(2, 0, 0, 0)
    sea[layer[0]] = 0
    while (layer.isNotEmpty() && ++steps < INFINITY) {
        layer = layer.flatMap { at ->
            listOf(at - n, at - 1, at + 1, at + n)
                .filter { it in sea.indices && (it / n == at / n || it % n == at % n) }
        }.filter { sea[it] <= size && seen.add(it) }
        val prey = layer.sorted().firstOrNull { sea[it] in 1 until size } ?: continue
        sea[prey] = 0
        total += steps
        steps = 0
        layer = listOf(prey)
        seen.retainAll(layer)
        if (++eaten == size) {
            size++
            eaten = 0
        }
    }
    println(total)
}
