<?php


#[Native('PdoRow'), NotSerializable, NotCloneable]
final class PDORow
{
    public string $queryString;
}
