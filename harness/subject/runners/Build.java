import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/**
 * Usage: java Build.java CLASSES SOURCE...
 *
 * <p>Compiles the sources, whatever their classes and packages are called, and prints the name of
 * the solution's main class.
 */
public final class Build {
    private Build() {
    }

    /** A file whose name need not match its public class. */
    private static final class AnyName extends SimpleJavaFileObject {
        private final Path path;

        AnyName(Path path) {
            super(path.toUri(), Kind.SOURCE);
            this.path = path;
        }

        @Override
        public String getName() {
            return path.getFileName().toString();
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) throws IOException {
            return Files.readString(path);
        }

        @Override
        public boolean isNameCompatible(String simpleName, Kind kind) {
            return !simpleName.endsWith("-info");
        }
    }

    private static boolean hasMain(Class<?> type) {
        try {
            Method main = type.getMethod("main", String[].class);
            return Modifier.isStatic(main.getModifiers());
        } catch (NoSuchMethodException absent) {
            return false;
        }
    }

    /** The judge runs Main. Failing that, the public class is the author's own choice. */
    private static int rank(Class<?> type) {
        if (!hasMain(type) || type.getName().equals("SharkfuzzWarm")) {
            return 0;
        }
        if (type.getSimpleName().equals("Main")) {
            return 3;
        }
        return Modifier.isPublic(type.getModifiers()) ? 2 : 1;
    }

    private static String findMainClass(Path classes) throws IOException, ClassNotFoundException {
        String best = null;
        int bestRank = 0;
        try (URLClassLoader loader = new URLClassLoader(new URL[] {classes.toUri().toURL()}, null);
             Stream<Path> files = Files.walk(classes)) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toArray(Path[] ::new)) {
                String name = classes.relativize(file)
                                  .toString()
                                  .replaceAll("\\.class$", "")
                                  .replace('/', '.');
                int rank = rank(Class.forName(name, false, loader));
                if (rank > bestRank) {
                    best = name;
                    bestRank = rank;
                }
            }
        }
        return best;
    }

    public static void main(String[] arguments) throws IOException, ClassNotFoundException {
        Path classes = Files.createDirectories(Path.of(arguments[0]));
        List<JavaFileObject> sources = new ArrayList<>();
        for (int i = 1; i < arguments.length; i++) {
            sources.add(new AnyName(Path.of(arguments[i])));
        }
        // Inline string joins spare every board the linking of a method handle.
        List<String> options =
            List.of("-d", classes.toString(), "-nowarn", "-proc:none", "-XDstringConcat=inline");
        if (!ToolProvider.getSystemJavaCompiler()
                 .getTask(null, null, null, options, null, sources)
                 .call()) {
            System.exit(1);
        }
        String mainClass = findMainClass(classes);
        if (mainClass == null) {
            System.err.println("no class has a method `public static void main(String[] args)`");
            System.exit(1);
        }
        System.out.println(mainClass);
    }
}
