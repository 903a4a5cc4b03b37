import com.sun.management.ThreadMXBean;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.lang.reflect.InvocationTargetException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Properties;

/**
 * Usage: java SharkfuzzWarm CLASSES MAIN_CLASS
 *
 * <p>Runs a solution once a request, with a new class loader so that its static fields start
 * afresh. The protocol is in harness/subject/subject.h. It is compiled beside the solution, so its
 * name is one that no solution will have.
 */
public final class SharkfuzzWarm {
    private static final String OWN_NAME = "SharkfuzzWarm";
    private static final int UTF8 = 1, LONG = 5, DOUBLE = 6, CLASS = 7, METHOD = 10;
    /** The bytes that follow each kind of tag in a class file's constant pool. */
    private static final int[] ENTRY_SIZES = {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4,
                                              4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

    private static final HashMap<String, byte[]> CLASS_FILES = new HashMap<>();
    private static final FileInputStream INPUT = new FileInputStream(FileDescriptor.in);
    private static final FileOutputStream OUTPUT = new FileOutputStream(FileDescriptor.out);
    private static final FileOutputStream ERRORS = new FileOutputStream(FileDescriptor.err);
    private static final Properties PROPERTIES = System.getProperties();
    private static final ThreadGroup SOLUTION_THREADS = new ThreadGroup("solution");

    private static volatile boolean exited;
    private static volatile int status;
    private static volatile long allocatedBytes;

    private SharkfuzzWarm() {
    }

    /** Stands in for System.exit. */
    public static void exit(int code) {
        if (!exited) {
            status = code;
            exited = true;
        }
        throw new Error("System.exit");
    }

    private static String nameAt(ByteBuffer file, int[] entries, int offset) {
        int entry = entries[file.getChar(offset)];
        return new String(file.array(), entry + 3, file.getChar(entry + 1), StandardCharsets.UTF_8);
    }

    /**
     * Points calls of System.exit at this class. New JVMs have no security manager to trap them.
     */
    private static byte[] redirectExit(byte[] original) throws IOException {
        ByteBuffer file = ByteBuffer.wrap(original);
        int[] entries = new int[file.getChar(8)];
        int end = 10;
        for (int i = 1; i < entries.length; i++) {
            int tag = file.get(end);
            entries[i] = end;
            end += 1 + ENTRY_SIZES[tag] + (tag == UTF8 ? file.getChar(end + 1) : 0);
            i += tag == LONG || tag == DOUBLE ? 1 : 0;
        }
        for (int entry : entries) {
            if (entry > 0 && file.get(entry) == METHOD &&
                nameAt(file, entries, entries[file.getChar(entry + 3)] + 1).equals("exit") &&
                nameAt(file, entries, entries[file.getChar(entry + 1)] + 1)
                    .equals("java/lang/System")) {
                file.putChar(entry + 1, (char)(entries.length + 1));
            }
        }
        file.putChar(8, (char)(entries.length + 2));

        ByteArrayOutputStream patched = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(patched);
        out.write(original, 0, end);
        out.writeByte(UTF8);
        out.writeUTF(OWN_NAME);
        out.writeByte(CLASS);
        out.writeShort(entries.length);
        out.write(original, end, original.length - end);
        return patched.toByteArray();
    }

    private static ClassLoader newLoader(Path classes) {
        return new ClassLoader(ClassLoader.getPlatformClassLoader()) {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                if (name.equals(OWN_NAME)) {
                    return SharkfuzzWarm.class;
                }
                try {
                    if (!CLASS_FILES.containsKey(name)) {
                        Path file = classes.resolve(name.replace('.', '/') + ".class");
                        CLASS_FILES.put(name, redirectExit(Files.readAllBytes(file)));
                    }
                } catch (IOException missing) {
                    throw new ClassNotFoundException(name, missing);
                }
                return defineClass(name, CLASS_FILES.get(name), 0, CLASS_FILES.get(name).length);
            }
        };
    }

    /**
     * A stream that the solution may close, and that falls silent once it has exited. It is
     * buffered as the JVM's own is, so what is never flushed is lost here too.
     */
    private static PrintStream lend(FileOutputStream real) {
        OutputStream lent = new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                write(new byte[] {(byte)value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                if (!exited) {
                    real.write(bytes, offset, length);
                }
            }
        };
        return new PrintStream(new BufferedOutputStream(lent, 8192), true);
    }

    private static void callMain(Path classes, String mainClass) {
        try {
            SharkfuzzMain.call(newLoader(classes).loadClass(mainClass));
        } catch (ReflectiveOperationException | Error thrown) {
            if (!exited) {
                status = 1;
                System.err.print("Exception in thread \"main\" ");
                (thrown instanceof InvocationTargetException ? thrown.getCause() : thrown)
                    .printStackTrace();
            }
        }
        allocatedBytes =
            ((ThreadMXBean)ManagementFactory.getThreadMXBean()).getThreadAllocatedBytes(threadId());
    }

    @SuppressWarnings("deprecation") // its successor needs Java 19
    private static long threadId() {
        return Thread.currentThread().getId();
    }

    /** Where a JVM would end with threads still running, this one ends too, and is started anew. */
    private static void awaitThreads() throws InterruptedException {
        Thread[] threads = new Thread[64];
        for (int count; (count = SOLUTION_THREADS.enumerate(threads)) > 0;) {
            boolean over = exited;
            Thread holder = null;
            for (int i = 0; i < count; i++) {
                holder = threads[i].isDaemon() ? holder : threads[i];
            }
            if (holder != null) {
                holder.join(50);
            }
            if (holder == null || (over && holder.isAlive())) {
                Runtime.getRuntime().halt(status);
            }
        }
    }

    private static void runOneBoard(Path classes, String mainClass) throws InterruptedException {
        exited = false;
        status = 0;
        System.setProperties((Properties)PROPERTIES.clone());
        System.setOut(lend(OUTPUT));
        System.setErr(lend(ERRORS));
        System.setIn(new BufferedInputStream(INPUT) {
            @Override
            public void close() {
            }
        });
        new Thread(SOLUTION_THREADS, () -> callMain(classes, mainClass), "main").start();
        awaitThreads();
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        try (FileInputStream requests = new FileInputStream("/dev/fd/3");
             FileOutputStream replies = new FileOutputStream("/dev/fd/4")) {
            replies.write('\n');
            while (requests.read() >= 0) {
                long start = System.nanoTime();
                runOneBoard(Path.of(arguments[0]), arguments[1]);
                String reply = ((status & 0xFF) << 8) + " " + (System.nanoTime() - start) / 1000;
                // The process's own peak would be that of all runs. This only picks the board that
                // a fresh run then measures.
                long kilobytes =
                    Math.min(allocatedBytes, Runtime.getRuntime().totalMemory()) / 1024;
                replies.write((reply + " " + kilobytes + "\n").getBytes(StandardCharsets.US_ASCII));
            }
        }
    }
}
