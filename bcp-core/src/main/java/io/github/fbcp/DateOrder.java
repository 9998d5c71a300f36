package io.github.fbcp;

/** The order of the parts in a date such as {@code 03/04/2024}. */
public enum DateOrder {
  DMY,
  MDY,
  YMD
}
