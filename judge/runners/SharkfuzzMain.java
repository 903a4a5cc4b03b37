import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/**
 * Usage: java SharkfuzzMain MAIN_CLASS
 *
 * <p>Finds and calls a main method in any of its forms: with arguments or without, static or not,
 * and whatever it returns. Kotlin and Java 25 allow more of them than older launchers do.
 */
public final class SharkfuzzMain {
    private SharkfuzzMain() {
    }

    /** Returns null if the class has none. One that takes arguments comes first. */
    public static Method find(Class<?> type) {
        Method found = null;
        for (Method method : type.getDeclaredMethods()) {
            if (!method.getName().equals("main")) {
                continue;
            }
            Class<?>[] parameters = method.getParameterTypes();
            if (parameters.length == 1 && parameters[0] == String[].class) {
                return method;
            }
            if (parameters.length == 0) {
                found = method;
            }
        }
        return found;
    }

    public static void call(Class<?> type) throws ReflectiveOperationException {
        Method main = find(type);
        main.setAccessible(true);
        Object owner = null;
        if (!Modifier.isStatic(main.getModifiers())) {
            Constructor<?> constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
            owner = constructor.newInstance();
        }
        if (main.getParameterCount() == 0) {
            main.invoke(owner);
        } else {
            main.invoke(owner, (Object) new String[0]);
        }
    }

    public static void main(String[] arguments) throws Throwable {
        try {
            call(Class.forName(arguments[0]));
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
    }
}
