<?php

namespace PgSql;

#[Native('PgsqlLink'), NotSerializable, NotCloneable, StrictProperties]
final class Connection {}

#[Native('PgsqlResult'), NotSerializable, NotCloneable, StrictProperties]
final class Result {}

#[Native('PgsqlLob'), NotSerializable, NotCloneable, StrictProperties]
final class Lob {}
