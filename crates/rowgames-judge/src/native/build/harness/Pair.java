package javafx.util;

import java.util.AbstractMap;

/** The pair that the judge supplies, and that Java itself no longer ships. */
public class Pair<K, V> extends AbstractMap.SimpleImmutableEntry<K, V> {
    private static final long serialVersionUID = 1L;

    public Pair(K key, V value) {
        super(key, value);
    }
}
