<?php
// Suggests corrections for misspelled words, by walking a trie with a row of edit distances.

declare(strict_types=1);

final class Trie
{
    /** @var array<string, Trie> */
    public array $children = [];
    public ?string $word = null;

    public function add(string $word): void
    {
        $node = $this;
        foreach (str_split($word) as $letter) {
            $node = $node->children[$letter] ??= new self();
        }
        $node->word = $word;
    }

    /**
     * @param list<int> $above the distances from this node's prefix to each of $typed
     * @param array<string, int> $found
     */
    public function search(string $typed, array $above, int $limit, array &$found): void
    {
        foreach ($this->children as $letter => $child) {
            $row = [$above[0] + 1];
            for ($i = 1; $i <= strlen($typed); $i++) {
                $row[] = min($row[$i - 1] + 1, $above[$i] + 1, $above[$i - 1] + ($typed[$i - 1] === $letter ? 0 : 1));
            }
            if ($child->word !== null && $row[strlen($typed)] <= $limit) {
                $found[$child->word] = $row[strlen($typed)];
            }
            if (min($row) <= $limit) {
                $child->search($typed, $row, $limit, $found);
            }
        }
    }
}

function word(): string
{
    for ($word = '', $syllables = mt_rand(2, 4); $syllables > 0; $syllables--) {
        $word .= 'bcdfglmnprst'[mt_rand(0, 11)] . 'aeiou'[mt_rand(0, 4)];
    }
    return $word;
}

mt_srand(5);
$dictionary = new Trie();
for ($i = 0; $i < 20000; $i++) {
    $dictionary->add(word());
}
$suggestions = '';
for ($i = 0; $i < 400; $i++) {
    $typed = substr_replace(word(), 'e', mt_rand(0, 3), 1);
    $found = [];
    $dictionary->search($typed, range(0, strlen($typed)), 2, $found);
    asort($found);
    $suggestions .= array_key_first($found) . count($found);
}
echo md5($suggestions), "\n";
