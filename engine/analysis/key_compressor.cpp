#include "engine/analysis/key_compressor.hpp"

#include <algorithm>

#include "engine/solver/state_store.hpp"

namespace gridwright {

std::size_t KeyCompressor::Dictionary::slot_of(Word value) const {
  const std::size_t mask = slots.size() - 1;
  std::size_t slot = (hash_key({&value, 1}) >> 32U) & mask;
  while (slots[slot] != 0 && values[slots[slot]] != value) slot = (slot + 1) & mask;
  return slot;
}

std::uint64_t KeyCompressor::Dictionary::bytes() const {
  return values.size() * (sizeof(Word) + 1) + slots.size() * sizeof(std::uint32_t);
}

std::uint32_t KeyCompressor::bits(std::uint32_t key_bits) const {
  return digits_ == 0 ? std::min(key_bits, 64U) : 64 + digits_ * kDigitBits;
}

bool KeyCompressor::pack(std::span<const Word> key, Word* packed) const {
  packed[0] = key[0];
  if (digits_ != 0) std::fill_n(packed + 1, words() - 1, 0);
  for (std::size_t i = 1; i < key.size(); ++i) {
    if (key[i] == 0) continue;
    if (i > dictionaries_.size()) return false;
    const Dictionary& dictionary = dictionaries_[i - 1];
    Word number = dictionary.slots[dictionary.slot_of(key[i])];
    if (number == 0) return false;
    for (const std::uint32_t place : dictionary.digits) {
      packed[1 + place / kDigitsInWord] |= number % (1U << kDigitBits) << (place % kDigitsInWord * kDigitBits);
      number >>= kDigitBits;
    }
  }
  return true;
}

void KeyCompressor::unpack(const Word* packed, std::span<Word> key) const {
  key[0] = packed[0];
  for (std::size_t i = 1; i < key.size(); ++i) {
    key[i] = 0;
    if (i > dictionaries_.size()) continue;
    const Dictionary& dictionary = dictionaries_[i - 1];
    Word number = 0;
    std::uint32_t shift = 0;
    for (const std::uint32_t place : dictionary.digits) {
      number |= (packed[1 + place / kDigitsInWord] >> (place % kDigitsInWord * kDigitBits)) % (1U << kDigitBits)
                << shift;
      shift += kDigitBits;
    }
    key[i] = dictionary.values[number];
  }
}

void KeyCompressor::learn(std::span<const Word> key) {
  constexpr std::uint64_t kEmptyDictionaryBytes = 800;
  for (std::size_t i = 1; i < key.size(); ++i) {
    if (key[i] == 0) continue;
    for (; dictionaries_.size() < i; bytes_ += kEmptyDictionaryBytes) dictionaries_.emplace_back();
    Dictionary& dictionary = dictionaries_[i - 1];
    if (dictionary.slots[dictionary.slot_of(key[i])] == 0) add(dictionary, key[i]);
  }
}

void KeyCompressor::add(Dictionary& dictionary, Word value) {
  const std::uint64_t before = dictionary.bytes();
  const auto number = static_cast<std::uint32_t>(dictionary.values.size());
  if (Word{number} >> (dictionary.digits.size() * kDigitBits) != 0) dictionary.digits.push_back(digits_++);
  dictionary.values.push_back(value);
  std::uint32_t first_new = number;
  if (number > dictionary.slots.size() / 3 * 2) {
    dictionary.slots.assign(2 * dictionary.slots.size(), 0);
    first_new = 1;
  }
  for (std::uint32_t i = first_new; i <= number; ++i) dictionary.slots[dictionary.slot_of(dictionary.values[i])] = i;
  bytes_ += dictionary.bytes() - before;
}

}  // namespace gridwright
