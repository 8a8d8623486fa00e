package rowgames;

import java.io.File;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** Runs a Java solution: Harness METHOD ARGUMENT_COUNT CASES ANSWERS. */
public final class Harness {
    public static void main(String[] arguments) throws Exception {
        List<String> lines = Files.readAllLines(Paths.get(arguments[2]));
        PrintStream answers = new PrintStream(new FileOutputStream(arguments[3], true), true);
        try {
            Method method = find(arguments[0], Integer.parseInt(arguments[1]));
            answers.println("loaded");
            for (String line : lines) {
                String text = String.valueOf(method.invoke(receiver(method), (Object[]) line.split("\t", -1)));
                answers.println(text.substring(0, Math.min(text.length(), 200)).replaceAll("\\s+", " "));
            }
        } catch (InvocationTargetException | ExceptionInInitializerError error) {
            System.err.println("\n" + error.getCause());
            Arrays.stream(error.getCause().getStackTrace())
                    .filter(frame -> "rowgames_solution.java".equals(frame.getFileName()))
                    .limit(5)
                    .forEach(frame -> System.err.println("    at " + frame));
            System.exit(1);
        }
    }

    /** The method, in Solution if that has it, or else in any of the file's classes. */
    private static Method find(String name, int count) throws ClassNotFoundException {
        Class<?>[] strings = new Class<?>[count];
        Arrays.fill(strings, String.class);
        String[] files = new File(".").list((folder, file) -> file.endsWith(".class"));
        Arrays.sort(files, Comparator.comparing((String file) -> !file.equals("Solution.class"))
                .thenComparing(file -> !file.endsWith("$Solution.class"))
                .thenComparing(Comparator.naturalOrder()));
        for (String file : files) {
            String className = file.substring(0, file.length() - ".class".length());
            Class<?> type = Class.forName(className, false, Harness.class.getClassLoader());
            for (Method method : type.getDeclaredMethods()) {
                if (method.getName().equals(name)
                        && Arrays.equals(method.getParameterTypes(), strings)
                        && !Modifier.isAbstract(method.getModifiers())) {
                    Class.forName(className);
                    method.setAccessible(true);
                    return method;
                }
            }
        }
        System.err.println("found no class with a method " + name + " that takes " + count + " String(s)");
        System.exit(1);
        return null;
    }

    /** Like the judge, it makes a new object for each case. */
    private static Object receiver(Method method) throws ReflectiveOperationException {
        return Modifier.isStatic(method.getModifiers()) ? null : create(method.getDeclaringClass());
    }

    /** An inner class, as editors' plug-ins write it, needs an object of the class around it. */
    private static Object create(Class<?> type) throws ReflectiveOperationException {
        boolean inner = type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
        Class<?> outer = type.getEnclosingClass();
        Constructor<?> constructor = inner ? type.getDeclaredConstructor(outer) : type.getDeclaredConstructor();
        constructor.setAccessible(true);
        return inner ? constructor.newInstance(create(outer)) : constructor.newInstance();
    }
}
