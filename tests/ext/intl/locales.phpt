--TEST--
Locales are taken apart and matched, and decide the order of words
--FILE--
<?php
$parts = Locale::parseLocale('sl-Latn-IT-nedis-x-prv1');
echo json_encode($parts), ' ', locale_compose($parts), "\n";
var_dump(Locale::lookup(['fr', 'de-DE'], 'de-DE-1996'), Locale::acceptFromHttp('de-CH,en;q=0.5'), Locale::getDisplayRegion('de_CH', 'fr'));
foreach (['de', 'sv'] as $locale) {
    $words = ['z' => 'zon', 'ä' => 'äpple', 10 => '10', 9 => '9', 'b' => 'Bil'];
    collator_asort(collator_create($locale), $words);
    echo implode(' ', array_keys($words)), "\n";
}
var_dump((new ResourceBundle('de', 'ICUDATA-region'))['Countries']->get('FR'));
--EXPECT--
{"language":"sl","script":"Latn","region":"IT","variant0":"NEDIS","private0":"prv1"} sl_Latn_IT_NEDIS_x_prv1
string(5) "de-DE"
string(5) "de_CH"
string(6) "Suisse"
9 10 ä b z
9 10 b z ä
string(10) "Frankreich"
