/**
 * Parquet files, read by column and a page at a time. parquet-hadoop reads the metadata; values are
 * decoded here, in runs, because its readers hand them over one by one.
 */
package io.github.fbcp.internal.source.parquet;
