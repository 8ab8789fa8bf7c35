--TEST--
Any sequence of edits leaves each node that is held usable
--FILE--
<?php
mt_srand((int) ($argv[1] ?? 1));
libxml_use_internal_errors(true);
const SOURCE = '<!DOCTYPE r [<!ENTITY e "<x>v</x>"><!NOTATION n SYSTEM "n"><!ATTLIST a id ID #IMPLIED>]>'
    . '<r xmlns:p="urn:p" xmlns:xi="http://www.w3.org/2001/XInclude"><a id="i" p:k="1">t&e;<p:b xmlns="urn:d"><c xml:id="j"/></p:b></a>'
    . '<!--c--><?p q?><![CDATA[d]]><xi:include href="missing"><xi:fallback>f<p:g/></xi:fallback></xi:include></r>';

function load(): DOMDocument
{
    $document = new DOMDocument;
    $document->loadXML(SOURCE);
    return $document;
}
function any(array $items) { return $items[array_rand($items)]; }

$held = array_map(fn() => load()->documentElement, range(0, 11));
$operations = [
    fn($a) => $a->{any(['firstChild', 'lastChild', 'nextSibling', 'parentNode', 'ownerDocument', 'doctype'])} ?? null,
    fn($a, $b, $d) => any(iterator_to_array((new DOMXPath($d))->query('//node()|//@*|/'))),
    fn($a) => $a->attributes?->item(0) ?? $a->entities[0] ?? null,
    fn($a, $b) => $a->appendChild($b),
    fn($a, $b) => $a->insertBefore($b, $a->firstChild),
    fn($a, $b) => $a->parentNode?->replaceChild($b, $a),
    fn($a) => $a->parentNode?->removeChild($a),
    fn($a, $b) => $a->{any(['before', 'after', 'replaceWith', 'append', 'prepend', 'replaceChildren'])}($b, 'text', $a->firstChild ?? ''),
    fn($a, $b) => $a->insertAdjacentElement(any(['beforebegin', 'afterbegin', 'afterend']), $b),
    fn($a, $b, $d) => $d->adoptNode($b),
    fn($a, $b, $d) => $d->importNode($b, true),
    fn($a) => $a->cloneNode((bool) mt_rand(0, 1)),
    fn($a) => $a->{any(['nodeValue', 'textContent', 'prefix', 'id'])} = any(['', 'i', '&e;']),
    fn($a, $b) => $a->setAttributeNodeNS($b),
    fn($a) => $a->setAttributeNS(any(['urn:p', 'urn:q']), 'p:k', 'v'),
    fn($a) => $a->removeAttribute(any(['id', 'xmlns', 'xmlns:p', 'p:k'])),
    fn($a) => $a->removeAttributeNS('urn:p', 'p'),
    fn($a) => $a->setIdAttributeNode($a->attributes[0], (bool) mt_rand(0, 1)),
    fn($a) => $a->normalize(),
    fn($a) => $a->splitText(0),
    fn($a) => $a->C14N(),
    fn($a, $b, $d) => $d->getElementById(any(['i', 'j'])),
    fn($a, $b, $d) => $d->{any(['validate', 'xinclude', 'saveHTML', 'createDocumentFragment'])}(),
    fn($a) => $a->appendXML('<q xmlns="urn:q">&e;<w/></q>text'),
    fn($a, $b, $d) => $d->loadXML(SOURCE),
    fn() => any([new DOMElement('p:n', 'v', 'urn:n'), new DOMAttr('id', 'i'), new DOMEntityReference('e'), load()]),
    function ($a) {
        $simple = simplexml_import_dom($a);
        $simple->c[] = json_encode($simple);
        unset($simple->a, $simple['id']);
    },
];
$checks = 0;
for ($step = 0; $step < 6000; $step++) {
    [$a, $b] = [any($held), any($held)];
    try {
        $document = $a->ownerDocument ?? $a;
        $result = @any($operations)($a, $b, $document);
        if ($result instanceof DOMNode && strlen($result->textContent) < 1000) $held[array_rand($held)] = $result;
        foreach ($b->childNodes as $child) {
            if ($b instanceof DOMElement && $child->parentNode !== $b) exit("a child has lost its parent\n");
        }
        $checks += strlen($b->nodeName . $b->namespaceURI . $b->textContent . $b->ownerDocument?->saveXML($b)) > 0;
    } catch (DOMException | Error) {
    }
}
var_dump($checks > 1000);
?>
--EXPECT--
bool(true)
