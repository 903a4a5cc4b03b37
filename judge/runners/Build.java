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
    private static final int FIRST_JAVA_WITH_ANY_MAIN = 25;
    private static final String NOT_THE_SOLUTIONS =
        "(Sharkfuzz|kotlin\\.|org\\.(jetbrains|intellij)\\.|META-INF\\.|module-info).*";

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

    /**
     * The judge runs Main, or Kotlin's own file. Failing that, the public class is the author's own
     * choice. A main that every launcher takes comes before any other.
     */
    private static int rank(Class<?> type, ClassLoader loader, boolean isJava)
        throws ReflectiveOperationException {
        Method main = (Method)loader.loadClass("SharkfuzzMain")
                          .getMethod("find", Class.class)
                          .invoke(null, type);
        if (main == null) {
            return 0;
        }
        boolean isClassic = Modifier.isStatic(main.getModifiers()) &&
                            Modifier.isPublic(main.getModifiers()) && main.getParameterCount() == 1;
        if (isJava && !isClassic && Runtime.version().feature() < FIRST_JAVA_WITH_ANY_MAIN) {
            return 0;
        }
        int rank = Modifier.isPublic(type.getModifiers()) ? 2 : 1;
        if (type.getSimpleName().equals("Main")) {
            rank = 3;
        }
        if (type.getSimpleName().equals("SolutionKt")) {
            return 7;
        }
        return isClassic ? rank + 3 : rank;
    }

    private static String findMainClass(Path classes)
        throws IOException, ReflectiveOperationException {
        boolean isJava = !Files.exists(classes.resolve("kotlin"));
        String best = null;
        int bestRank = 0;
        try (URLClassLoader loader = new URLClassLoader(new URL[] {classes.toUri().toURL()},
                                                        ClassLoader.getPlatformClassLoader());
             Stream<Path> files = Files.walk(classes)) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toArray(Path[] ::new)) {
                String name = classes.relativize(file)
                                  .toString()
                                  .replaceAll("\\.class$", "")
                                  .replace('/', '.');
                if (!file.toString().endsWith(".class") || name.matches(NOT_THE_SOLUTIONS)) {
                    continue;
                }
                int rank = rank(Class.forName(name, false, loader), loader, isJava);
                if (rank > bestRank) {
                    best = name;
                    bestRank = rank;
                }
            }
        }
        return best;
    }

    public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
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
            System.err.println("no class has a main method that this Java can run");
            System.exit(1);
        }
        System.out.println(mainClass);
    }
}
